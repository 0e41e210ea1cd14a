"""Turns the key of a fixed word, such as `contents`, into that word in the deck's language."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from cardgen.model.deck import Deck
from cardgen.problems import Problem, quoted, suggest

LANGUAGES = ("en", "de", "fr", "es")

# In the order of LANGUAGES. A name in braces is filled in by `label`.
_WORDS: dict[str, tuple[str, str, str, str]] = {
    "rules": ("Rules", "Regeln", "Règles", "Reglas"),
    "rulebook": ("Rulebook", "Spielanleitung", "Livret de règles", "Reglamento"),
    "rulesheet": ("Quick rules", "Kurzregeln", "Aide de jeu", "Reglas rápidas"),
    "contents": ("Contents", "Inhalt", "Sommaire", "Índice"),
    "components": ("Components", "Spielmaterial", "Matériel", "Componentes"),
    "setup": ("Setup", "Spielaufbau", "Mise en place", "Preparación"),
    "faq": (
        "Questions and answers",
        "Fragen und Antworten",
        "Questions et réponses",
        "Preguntas y respuestas",
    ),
    "faq_short": ("FAQ", "FAQ", "FAQ", "Preguntas"),
    "glossary": ("Glossary", "Glossar", "Glossaire", "Glosario"),
    "card_reference": ("Card reference", "Kartenübersicht", "Liste des cartes", "Lista de cartas"),
    "player": ("player", "Person", "joueur", "jugador"),
    "players": ("players", "Personen", "joueurs", "jugadores"),
    "card": ("card", "Karte", "carte", "carta"),
    "cards": ("cards", "Karten", "cartes", "cartas"),
    "pieces": ("Pieces", "Spielteile", "Éléments", "Piezas"),
    "score_pad": ("Score pad", "Wertungsblock", "Carnet de scores", "Bloc de puntuación"),
    "total": ("Total", "Summe", "Total", "Total"),
    "names": ("Players", "Namen", "Joueurs", "Jugadores"),
    "glue": ("glue", "kleben", "coller", "pegar"),
    "other_cards": ("Other cards", "Weitere Karten", "Autres cartes", "Otras cartas"),
    "value": ("Value", "Wert", "Valeur", "Valor"),
    "front": ("front", "Vorderseite", "recto", "anverso"),
    "back": ("back", "Rückseite", "verso", "reverso"),
    "sheet": ("sheet", "Bogen", "planche", "hoja"),
    "continued": ("continued", "Fortsetzung", "suite", "continuación"),
    "version": ("Version", "Version", "Version", "Versión"),
    "page": ("p.", "S.", "p.", "pág."),
    "notes": ("Notes", "Notizen", "Notes", "Notas"),
    "summary": ("In short", "Kurz gesagt", "En bref", "En resumen"),
    "related": ("See also", "Siehe auch", "Voir aussi", "Véase también"),
    "note": ("Note", "Hinweis", "Remarque", "Nota"),
    "tip": ("Tip", "Tipp", "Conseil", "Consejo"),
    "important": ("Important", "Wichtig", "Important", "Importante"),
    "warning": ("Warning", "Achtung", "Attention", "Atención"),
    "example": ("Example", "Beispiel", "Exemple", "Ejemplo"),
    "deal": ("to each player", "pro Person", "par joueur", "por jugador"),
    "place": ("on the table", "auf den Tisch", "sur la table", "en la mesa"),
    "setup_for": (
        "The table for {players}",
        "Der Tisch für {players}",
        "La table pour {players}",
        "La mesa para {players}",
    ),
    "you": ("You", "Du", "Vous", "Tú"),
    "other_player": ("Another player", "Andere Person", "Autre joueur", "Otro jugador"),
    "draw_pile": ("Draw pile", "Nachziehstapel", "Pioche", "Mazo de robo"),
    "name": ("Name", "Name", "Nom", "Nombre"),
    "type": ("Type", "Typ", "Type", "Tipo"),
    "text": ("Rules text", "Regeltext", "Texte de règle", "Texto de reglas"),
    "flavor": ("Flavour text", "Stimmungstext", "Texte d’ambiance", "Texto de ambientación"),
    "image": ("Picture", "Bild", "Illustration", "Ilustración"),
    "icon": ("Icon", "Symbol", "Icône", "Icono"),
    "tags": ("Tags", "Merkmale", "Mots-clés", "Etiquetas"),
    "provisional": ("provisional", "vorläufig", "provisoire", "provisional"),
    "provisional_note": (
        "Provisional cards: {count} of {total}. Their wording, numbers or count may change.",
        "Vorläufige Karten: {count} von {total}. Text, Werte oder Anzahl können sich ändern.",
        "Cartes provisoires : {count} sur {total}. Leur texte, leurs valeurs ou leur nombre peuvent changer.",
        "Cartas provisionales: {count} de {total}. Su texto, sus valores o su cantidad pueden cambiar.",
    ),
    "search": ("Search the rules", "Regeln durchsuchen", "Chercher dans les règles", "Buscar en las reglas"),
    "no_results": ("Nothing found", "Nichts gefunden", "Aucun résultat", "Sin resultados"),
    "previous": ("Previous", "Zurück", "Précédent", "Anterior"),
    "next": ("Next", "Weiter", "Suivant", "Siguiente"),
    "close": ("Close", "Schließen", "Fermer", "Cerrar"),
    "dark_mode": ("Dark mode", "Dunkle Ansicht", "Mode sombre", "Modo oscuro"),
    "mentioned_in": ("In the rules", "In den Regeln", "Dans les règles", "En las reglas"),
    "link": (
        "Link to this section",
        "Link zu diesem Abschnitt",
        "Lien vers cette section",
        "Enlace a esta sección",
    ),
    "skip": ("Skip to the rules", "Zu den Regeln springen", "Aller aux règles", "Ir a las reglas"),
    "icons": ("Icons", "Symbole", "Icônes", "Iconos"),
    "answer": ("Answer", "Antwort", "Réponse", "Respuesta"),
    "draft": ("Draft", "Entwurf", "Brouillon", "Borrador"),
}
KEYS = tuple(_WORDS)

_RIGHT_TO_LEFT = {"ar", "arc", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "syr", "ug", "ur", "yi"}
_RIGHT_TO_LEFT_SCRIPTS = {"adlm", "arab", "hebr", "nkoo", "syrc", "thaa"}


def _subtags(lang: str) -> list[str]:
    return lang.strip().lower().replace("_", "-").split("-")


def language(lang: str) -> str:
    """Drops the region from a language code. `de-CH` gives `de`."""
    return _subtags(lang)[0]


def direction(lang: str) -> Literal["ltr", "rtl"]:
    first, *rest = _subtags(lang)
    scripts = [subtag for subtag in rest if len(subtag) == 4 and subtag.isalpha()]
    reversed_ = scripts[0] in _RIGHT_TO_LEFT_SCRIPTS if scripts else first in _RIGHT_TO_LEFT
    return "rtl" if reversed_ else "ltr"


def in_language(versions: Sequence[str], lang: str) -> str:
    """Picks from a text's versions, which are in the order of LANGUAGES. Other languages get English."""
    code = language(lang)
    return versions[LANGUAGES.index(code) if code in LANGUAGES else 0]


def label(deck: Deck, key: str, **values: object) -> str:
    """The deck's own word, else that of its language, else the English one. Plain text, not yet escaped."""
    word = deck.spec.labels.get(key, in_language(_WORDS[key], deck.lang))
    for name, value in values.items():
        word = word.replace(f"{{{name}}}", str(value))
    return word


def label_problems(deck: Deck) -> Iterator[Problem]:
    """Reports the keys of `labels` that name no fixed word.

    A misspelt key would leave the built-in word in place, unnoticed.
    """
    for key in deck.spec.labels:
        if key not in _WORDS:
            message = f"there is no fixed word {quoted(key)}, so this label is never printed"
            yield Problem(
                "schema", message, deck.where("labels", key, key=True), suggest(key, KEYS), "warning"
            )


def counted(deck: Deck, count: object, noun: Literal["card", "player"]) -> str:
    """Writes a number with its noun. `1 card`, `72 cards`, `2–4 players`."""
    return f"{str(count).replace('-', '–')} {label(deck, noun if str(count) == '1' else noun + 's')}"
