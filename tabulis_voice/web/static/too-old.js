// Tells a browser that cannot show the game so, where it would otherwise leave a blank page. It is not a module, and
// uses nothing newer than ES5. Whatever has these styles also has all that the game's scripts use.
/* eslint-disable no-var */

(function () {
  if (window.CSS && CSS.supports("selector(:has(a))") && CSS.supports("(width: 1cqw) and (height: 1dvh)")) return;
  var request = new XMLHttpRequest();
  request.onload = function () {
    if (request.status !== 200) return;
    var notice = document.createElement("p");
    notice.id = "too-old";
    notice.style.cssText = "margin: 0; padding: 1em; background: #ffab52; color: #22134a; font: 20px sans-serif";
    notice.textContent = request.responseText;
    document.body.insertBefore(notice, document.body.firstChild);
  };
  request.open("GET", "/too-old");
  request.send();
})();
