// The page's one WebSocket. The server sends news on named channels, and all of it again on reconnecting.

import { t } from "./texts.js";
import { useLayoutEffect, useState } from "../vendor/preact-hooks.js";

const FINAL_CLOSES = { 4401: "no_entry", 4409: "replaced" };
const RETRY_MS = 700;
const PING_EVERY_MS = 1000;
const STALLED_AFTER_MS = 800;
const DEAD_AFTER_MS = 4000;
const PROBE = "/static/styles/logo.svg";
const AUDIO_BACKLOG_BYTES = 200_000;

const overNetwork = location.pathname === "/join";
const news = new EventTarget();
const latest = { link: "connecting" };
let socket;
let waiting = [];
let unanswered = false;
let sentSincePing = false;

export function announce(channel, content) {
  latest[channel] = content;
  news.dispatchEvent(new CustomEvent(channel, { detail: content }));
}

/** Returns the function that stops listening. */
export function listen(channel, handler) {
  const listener = (event) => handler(event.detail);
  news.addEventListener(channel, listener);
  return () => news.removeEventListener(channel, listener);
}

export function useChannel(channel) {
  const [content, setContent] = useState(latest[channel]);
  useLayoutEffect(() => listen(channel, setContent), [channel]);
  return content;
}

export const isShutOut = (link) => Object.values(FINAL_CLOSES).includes(link);

export function send(kind, fields = {}) {
  if (socket.readyState !== WebSocket.OPEN) {
    if (overNetwork) announce("refused", t("pages.banners.not_sent"));
    return;
  }
  socket.send(JSON.stringify({ kind, ...fields }));
  if (!overNetwork) return;
  unanswered = sentSincePing = true;
  if (!waiting.length) ping();
}

export function sendAudio(frame) {
  if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < AUDIO_BACKLOG_BYTES) socket.send(frame);
}

function address() {
  const screen = location.pathname === "/" ? "laptop" : "table";
  const who = overNetwork ? { token: location.hash.slice(1) || "none" } : { screen };
  return `ws://${location.host}/ws?${new URLSearchParams({ ...who, strokes: "changes" })}`;
}

function stopWaiting() {
  waiting.forEach(clearTimeout);
  waiting = [];
}

// A phone that has slept or left the network can hold a socket that looks open and is dead.
function expectAnswer() {
  if (!overNetwork || waiting.length) return;
  const stall = () => latest.link === "open" && announce("link", "stalled");
  waiting = [setTimeout(stall, STALLED_AFTER_MS), setTimeout(drop, DEAD_AFTER_MS)];
}

function ping() {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ kind: "ping", visible: !document.hidden }));
  sentSincePing = false;
  expectAnswer();
}

// Only a pong shows that what this page sends arrives. Other news may still come over a link that is half dead.
function notePong() {
  stopWaiting();
  if (sentSincePing) ping();
  else unanswered = false;
}

function open() {
  socket = new WebSocket(address());
  expectAnswer();
  socket.onopen = ping;
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.pong) notePong();
    if (latest.link !== "open" && (message.pong || latest.link !== "stalled")) announce("link", "open");
    for (const [channel, content] of Object.entries(message)) announce(channel, content);
  };
  socket.onclose = (event) => drop(FINAL_CLOSES[event.code]);
}

// Firefox waits up to a minute before it tries a WebSocket that has failed, so a plain request finds the server first.
function reopen() {
  fetch(PROBE, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(DEAD_AFTER_MS) }).then(open, () => setTimeout(reopen, RETRY_MS));
}

function drop(finalReason) {
  stopWaiting();
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  announce("link", finalReason ?? "lost");
  if (finalReason) return;
  if (unanswered) announce("refused", t("pages.banners.perhaps_not_sent"));
  unanswered = false;
  setTimeout(reopen, RETRY_MS);
}

export function connect() {
  open();
  document.addEventListener("visibilitychange", ping);
  if (!overNetwork) return;
  setInterval(() => document.hidden || ping(), PING_EVERY_MS);
  // Scanning a renewed code changes only the part after the #, which does not load the page again.
  window.addEventListener("hashchange", () => location.reload());
}
