"""What the deck page asks of the server. The app mounts these routes behind its laptop-only guard.

A deck's name is always a query parameter, as it may hold slashes.
"""

import asyncio
from collections.abc import Callable
from pathlib import PurePath
from typing import TYPE_CHECKING
from urllib.parse import quote

from pydantic import BaseModel, ValidationError
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.cards.entries import make_card, tidy
from tabulis_voice.cards.languages import built_in_languages, deck_language, deck_languages, propose_language
from tabulis_voice.cards.lettering import caseless
from tabulis_voice.cards.limits import MAX_NAME_LENGTH, check_size
from tabulis_voice.cards.problems import Kind
from tabulis_voice.cards.writing import FOR_PRINTING, as_json, export_deck
from tabulis_voice.errors import UserError
from tabulis_voice.language import ENGLISH, Language, Text
from tabulis_voice.modes import DEFAULT_MODE, ruleset_of
from tabulis_voice.session.card_choice import describe_choice
from tabulis_voice.storage.decks import DeckExistsError, DeckLibrary, UnknownDeckError
from tabulis_voice.storage.preferences import ModeChoice
from tabulis_voice.web.texts import screen_language

if TYPE_CHECKING:
    from tabulis_voice.cards.reading import Reading

PAGE_SIZE = 50
_PREVIEWED_PROBLEMS = 1000
_STATUS = {DeckExistsError: 409, UnknownDeckError: 404}

_Handler = Callable[[DeckLibrary, QueryParams, bytes, Language], Response]


class _CardFields(BaseModel):
    target: str
    taboo: tuple[str, ...] = ()
    category: str = ""
    difficulty: str = ""


class _Edit(BaseModel):
    """Adds `card`, or puts it in the place of `was` at `index`. With no `card`, removes `was`.

    `were` are more cards to remove, from the same place on.
    """

    card: _CardFields | None = None
    index: int | None = None
    was: _CardFields | None = None
    were: list[_CardFields] = []


def deck_routes(library: DeckLibrary, language: Language = ENGLISH) -> list[Route]:
    def route(method: str, path: str, handler: _Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            shown = screen_language(request, language)
            try:
                body = await _body(request)
                return await asyncio.to_thread(handler, library, request.query_params, body, shown)
            except UserError as error:
                return JSONResponse({"error": shown.say(error.args[0])}, _STATUS.get(type(error), 400))

        return Route(f"/api/{path}", endpoint, methods=[method])

    return [
        route("GET", "decks", _list_decks),
        route("POST", "decks", _create_deck),
        route("DELETE", "decks", _delete_deck),
        route("POST", "decks/language", _set_language),
        route("GET", "decks/cards", _list_cards),
        route("POST", "decks/cards", _edit_card),
        route("GET", "decks/export", _export),
        route("POST", "decks/preview", _preview),
        route("POST", "decks/import", _import),
        route("POST", "decks/append", _append),
        route("GET", "decks/choices", _choices),
        route("GET", "deck-choices", _choices),
    ]


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        check_size(len(body))
    return bytes(body)


def _list_decks(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    def describe(name: str, code: str) -> dict[str, object]:
        deck: dict[str, object] = {"name": name, "built_in": library.is_built_in(name), "language": code}
        try:
            return deck | {"cards": len(library.load(name).cards)}
        except UserError as error:
            return deck | {"problem": language.say(error.args[0])}

    damaged = list(map(language.say, library.shelf().damaged))
    decks = [describe(name, code) for name, code in library.languages().items()]
    return JSONResponse({"decks": decks, "damaged": damaged, "languages": deck_languages()})


def _choices(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    """For the setup page: every deck's name, and the cards of the ticked ones."""
    languages = library.languages()
    answer = {"names": list(languages), "languages": languages, "playable": built_in_languages()}
    ruleset = ruleset_of(query.get("mode", DEFAULT_MODE))
    choice = ModeChoice.model_construct(
        decks=query.getlist("deck"),
        categories=query.getlist("category"),
        difficulties=query.getlist("difficulty"),
    )
    try:
        decks = [library.load(name) for name in dict.fromkeys(choice.decks) if name in languages]
    except UserError as error:
        return JSONResponse(
            answer | describe_choice(ruleset, choice, []) | {"problem": language.say(error.args[0])}
        )
    return JSONResponse(answer | describe_choice(ruleset, choice, decks))


def _create_deck(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    model = library.load(query["copy_of"]) if "copy_of" in query else Deck("", ())
    code = deck_language(query.get("language", model.language))
    return JSONResponse({"name": library.save(Deck(query.get("name", ""), model.cards, code))})


def _set_language(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    library.set_language(query.get("name", ""), deck_language(query.get("language", "")))
    return JSONResponse({})


def _delete_deck(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    library.delete(query.get("name", ""))
    return JSONResponse({})


def _list_cards(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    deck = library.load(query.get("name", ""))
    cards, search = deck.cards, caseless(query.get("search", "").strip(), deck.language)
    found = [
        index
        for index, card in enumerate(cards)
        if not search
        or search in caseless("\n".join((card.target, card.category, *card.taboo)), deck.language)
    ]
    try:
        page = int(query.get("page", "0"))
    except ValueError:
        raise UserError(Text("decks.request.page")) from None
    pages = max(1, -(-len(found) // PAGE_SIZE))
    page = min(max(page, 0), pages - 1)
    shown = found[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]
    return JSONResponse(
        {
            "total": len(cards),
            "found": len(found),
            "page": page,
            "pages": pages,
            "cards": [{"index": index, "card": as_json(cards[index])} for index in shown],
        }
    )


def _edit_card(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    try:
        edit = _Edit.model_validate_json(body)
    except ValidationError:
        raise UserError(Text("decks.request.not_an_edit")) from None
    new = [make_card(**edit.card.model_dump())] if edit.card else []
    with library.editing(query.get("name", "")) as cards:
        index = len(cards) if edit.index is None else edit.index
        old = [Card(**fields.model_dump()) for fields in (edit.was, *edit.were) if fields]
        if not 0 <= index <= len(cards) or cards[index : index + len(old)] != old:
            raise UserError(Text("decks.request.changed"))
        cards[index : index + len(old)] = new
    return JSONResponse({"index": index, "cards": list(map(as_json, new))})


def _export(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    deck = library.load(query.get("name", ""))
    suffix = query.get("format", "csv")
    content, media_type = export_deck(deck, suffix, language)
    way = "inline" if suffix == FOR_PRINTING else "attachment"
    disposition = f"{way}; filename*=UTF-8''{quote(f'{deck.name}.{suffix}', safe='')}"
    return Response(content, 200, {"Content-Disposition": disposition}, media_type)


def _read(query: QueryParams, body: bytes) -> "Reading":
    # Few evenings need the file readers, so the game does not wait for them at its start.
    from tabulis_voice.cards.reading import Choices, parse_roles, read_bytes

    choices = Choices(
        parse_roles(query["columns"]) if query.get("columns") else None,
        {"true": True, "false": False}.get(query.get("header", "")),
        query.get("encoding") or None,
    )
    return read_bytes(body, query.get("file", Text("decks.place.file")), choices)


def _language_of(reading: "Reading", query: QueryParams) -> str:
    if "language" in query:
        return deck_language(query["language"])
    return propose_language(reading.cards, query.get("usual_language", ENGLISH.code))


def _layout(reading: "Reading", language: Language) -> dict[str, object]:
    """What the user needs in order to name the columns."""
    columns = [
        {"label": tidy(language.say(column.label)), "role": column.role, "examples": column.examples}
        for column in reading.columns
    ]
    return {"has_header": reading.has_header, "columns": columns}


def _preview(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    from tabulis_voice.cards.reading import NoCardsError

    try:
        reading = _read(query, body)
    except NoCardsError as error:
        return JSONResponse({"error": language.say(error.args[0])} | _layout(error.reading, language), 400)
    problems = sorted(reading.problems, key=lambda problem: list(Kind).index(problem.kind))
    return JSONResponse(
        {
            "name": PurePath(query.get("file", "")).stem[:MAX_NAME_LENGTH],
            "language": _language_of(reading, query),
            "languages": deck_languages(),
            "count": len(reading.cards),
            "cards": [as_json(card) for card in reading.cards[:PAGE_SIZE]],
            "unclear": reading.is_unclear,
            **_layout(reading, language),
            "problem_count": len(problems),
            "problems": [
                {"kind": p.kind, "text": language.say(p.text)} for p in problems[:_PREVIEWED_PROBLEMS]
            ],
        }
    )


def _import(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    reading = _read(query, body)
    deck = Deck(query.get("name", ""), reading.cards, _language_of(reading, query))
    return JSONResponse({"name": library.save(deck, replace=query.get("replace") == "true")})


def _append(library: DeckLibrary, query: QueryParams, body: bytes, language: Language) -> Response:
    """Adds a text's cards to a deck, except those that it has already."""
    pasted = _read(query, body).cards
    with library.editing(query.get("name", "")) as cards:
        index, known = len(cards), set(cards)
        new = [card for card in dict.fromkeys(pasted) if card not in known]
        cards += new
    return JSONResponse({"index": index, "cards": list(map(as_json, new)), "repeats": len(pasted) - len(new)})
