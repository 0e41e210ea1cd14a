"""What proofreading knows of each language, besides its word list."""

from __future__ import annotations

import re
from collections import Counter

UNKNOWN = ""
_COMMONEST = {
    "en": "the and of to you your is it with each this that for if from card cards",
    "de": "der die das und ist ein eine einen nicht mit du von zu den jeder für karte karten",
    "fr": "le la les et des est une du vous pour dans qui sur au pas carte cartes",
    "es": "el la los las y del una que con para por tu es cada carta cartas",
    "it": "il la di che è una per con del della gli non ogni le carta carte",
    "pt": "os da do uma que não com para você seu sua em cada carta cartas",
    "nl": "het een van je en met niet dat voor op zijn elke kaart kaarten",
}
# Those whose word list is large enough that a sound word is seldom missing from it.
WITH_WORD_LIST = tuple(_COMMONEST)

# The lists come from the subtitles of films, and know little of games. The English one is American.
_ENGLISH = """
untap untaps untapped untapping scry scrying mulligan mulligans meeple meeples playtest playtests playtester
playtesters playtesting playmat rulebook rulebooks decklist deckbuilder deckbuilding sideboard mana lifelink
lifesteal hexproof deathtouch debuff debuffs debuffed cooldown respawn respawns reroll rerolls rerolled
wyvern wyverns lich liches kobold kobolds orc orcs drow golem golems dryad treant halfling halflings dwarven
elven orcish wyrm wyrms wurm wurms warg wargs
scries undead cantrip cantrips melee nerf nerfed aggro proc procs stat stats combo combos mech mechs
tableau pip pips facedown faceup endgame gameplay tiebreak tiebreaker standee standees hex hexes gamer
gamers mage mages druid necro loot looted buff buffs perk perks app apps online email selfie smartphone blog
wifi steampunk cyberpunk sci fi etc vs draught plough cheque mould moulds mouldy sceptre sceptres storey
whilst amongst learnt spelt burnt smelt grey greys cosy artefact artefacts jewellery judgement sceptic
sulphur manoeuvre manoeuvres programme pyjamas moustache aluminium ageing practise practised fulfil skilful
wilful enrol instalment anticlockwise aeon aether faerie tonne tonnes axe doughnut yoghurt chilli chillies
"""

HOBBY_WORDS = {
    "en": _ENGLISH,
    "de": "nachziehstapel ablagestapel handkarten siegpunkte lebenspunkte mitspieler spielzug marker mana",
    "fr": "cartes joueurs pioche piochez défausse défaussez jetons dégâts adversaires créatures mana",
    "es": "cartas jugadores puntos criaturas fichas dados turnos mazo maná",
    "it": "carte giocatori punti creature segnalini mazzo mana",
    "pt": "cartas jogadores pontos criaturas fichas baralho mana",
}
# The Spanish list has most verbs only as infinitives. These are the endings of other forms, and of those.
VERB_ENDINGS = {
    "es": (
        "a an as e en es o ó amos emos imos ado ada ados adas ido ida idos idas ando iendo ará arán arás "
        "erá erán erás irá irán irás aba ía aron ieron ala alo alas alos ela elo arla arlo arlas arlos "
        "arse erla erlo",
        "ar er ir",
    )
}

_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=\w\w)(?<!am)our(?=$|s$|ed|ing|ite|abl|ful|less|er|y$|ies|hood|ly|al)", "or"),
        (r"(?<=\w{3})(?<!pr)is(?=e$|e[sdr]|ing|ation)", "iz"),
        (r"(?<=ly)s(?=e|ing)", "z"),
        (r"(?<=\w[tbg])re(?=s?$)", "er"),
        (r"(?<=\w[tb])red$", "ered"),
        (r"(?<=^def|^off|^lic)ence", "ense"),
        (r"(?<=\w{3}[aeo])ll(?=ed|ing|er|ous|or)", "l"),
        (r"(?<=log)ue(?=s?$)", ""),
    )
]


def american(word: str) -> str:
    """Respells a British word. It may make nonsense of any other, so look the result up."""
    for pattern, replacement in _BRITISH:
        word = pattern.sub(replacement, word)
    return word


def language_of(words: Counter[str]) -> str:
    """Guesses the language of a deck that names none. It is UNKNOWN for another alphabet."""
    latin = sum(len(word) * times for word, times in words.items() if max(word) < "\u0250" or "’" in word)
    if 2 * latin < sum(len(word) * times for word, times in words.items()):
        return UNKNOWN
    votes = {
        lang: sum(words[word] + words[word.capitalize()] for word in common.split())
        for lang, common in _COMMONEST.items()
    }
    return max(votes, key=lambda lang: votes[lang] + 2 * (lang == "en"))
