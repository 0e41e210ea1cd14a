"""Turns a column's header into the part that it plays on a card, in the commoner languages."""

from __future__ import annotations

import re
from functools import lru_cache

from cardgen.source.lists.words import LANGUAGES, WORDS, core, parts
from cardgen.source.values import snake_case

# These count as the whole header, with no spaces or accents.
_WHOLE = {
    "cost": "cost costs price mana manacost cmc manavalue castingcost playcost buycost energycost kosten "
    "preis manakosten cout prix coste costo precio prezzo custo preco prijs koszt cena цена стоимость мана "
    "コスト 価格 マナ 费用 費用 价格 消耗 비용 코스트 가격",
    "attack": "attack atk att power pow strength damage dmg offense offence angriff starke schaden attaque "
    "atq force puissance degats ataque fuerza poder dano attacco forza aanval kracht atak siła атака сила "
    "урон 攻撃 攻撃力 パワー 攻击 攻击力 攻擊 伤害 공격 공격력",
    "health": "health hp hitpoints life toughness leben lebenspunkte gesundheit vie pv pointsvie sante "
    "vida salud puntosvida vita salute saude leven zdrowie życie здоровье жизнь 体力 ライフ 生命 生命值 "
    "血量 체력 생명력",
    "defence": "defence defense def armor armour shield block verteidigung abwehr rustung armure defensa "
    "armadura difesa defesa verdediging obrona защита броня 防御 防御力 守備力 护甲 防禦 방어 방어력",
    "points": "points point vp vps victorypoints pts score prestige punkte siegpunkte pointsvictoire "
    "puntos puntosvictoria punti puntivittoria pontos punten punkty pz очки 勝利点 得点 点数 分数 胜利点 "
    "점수 승점",
    "rarity": "rarity seltenheit rarete rareza rarita raridade zeldzaamheid rzadkosc редкость レアリティ "
    "レア度 稀有度 희귀도 등급",
    "artist": "artist artby artcredit illustrator illustratedby illus credit credits copyright "
    "photographer kunstler zeichner artiste illustrateur artista ilustrador illustratore художник イラスト "
    "イラストレーター 画师 일러스트",
    "footer": "footer set setcode expansion edition erweiterung extension espansione expansao caption "
    "imagesubtext imagecaption page",
    "subtitle": "subtitle subtext namesubtext tagline epithet untertitel soustitre subtitulo sottotitolo "
    "ondertitel подзаголовок サブタイトル",
    "flavor": "quote snark fluff story zitat citation cita citazione ambiance цитата フレーバー "
    "フレーバーテキスト ambientazione sabor smaaktekst 背景故事 플레이버",
    "suit": "suit symbol enseigne palo seme naipe масть スート",
    "group": "faction class clan tribe house guild race species element school era age family team nation "
    "group domain affinity region biome fraktion klasse volk gilde farbe familie gruppe zeitalter epoche "
    "classe couleur famille groupe ere epoque faccion clase elemento familia grupo fazione colore gruppo "
    "faccao cor factie kleur groep kolor frakcja фракция класс цвет стихия 属性 種族 陣営 色 类型 類型 "
    "阵营 种族 职业 颜色 종류 유형 타입 진영 속성 종족",
    "band": "subtype supertype untertyp soustype subtipo sottotipo подтип",
    "keywords": "keywords keyword abilities traits schlusselworter schlagworte fahigkeiten motscles "
    "capacites palabrasclave habilidades parolechiave ключевыеслова キーワード 关键词 키워드",
    "fact": "range duration castingtime casttime components area target speed ac armorclass armourclass "
    "size alignment weight save reichweite dauer portee duree alcance duracion gittata durata дальность "
    "射程",
    "question": "question prompt front term clue riddle frage vorderseite recto pregunta anverso domanda "
    "pergunta vraag pytanie вопрос 質問 問題 问题 题目 질문 문제",
    "answer": "answer answers solution correct correctanswer rightanswer antwort losung richtigeantwort "
    "reponse bonnereponse respuesta solucion respuestacorrecta risposta soluzione resposta antwoord "
    "odpowiedz ответ 答え 解答 正解 答案 정답 답",
    "reverse": "back definition meaning translation ruckseite ubersetzung bedeutung verso traduction "
    "reverso definicion traduccion",
    "explanation": "explanation erklarung explication explicacion spiegazione explicacao uitleg объяснение "
    "解説",
    "icon": "icon gameicon iconname emblem glyph icone icono icona pictogram иконка значок アイコン",
    "other_name": "othername othertitle reversedname reversedtitle",
    "other_text": "othertext othereffect reversed reversedtext reversedeffect reversedmeaning",
    "text": "描述 说明 能力 技能 효과 설명 능력 efeito effetto efekt opis эффект",
}
# These mark a header as bookkeeping wherever they stand in it, as in `Designer notes` and `card_id`.
_BOOKKEEPING = {
    "notes": "notes note comment comments remarks remark todo notizen notiz kommentar anmerkung "
    "anmerkungen bemerkung bemerkungen commentaire commentaires remarque remarques notas nota comentario "
    "comentarios observaciones commenti appunti observacoes opmerking opmerkingen uwagi заметки примечание "
    "комментарий メモ 備考 コメント 备注 備註 메모 비고",
    "bookkeeping": "id uid uuid guid slug idx playtest playtested tested reviewed approved changelog "
    "revision updated modified author designer adj calc helper",
    "address": "url urls link links href source sources quelle quellen lien liens enlace fuente path "
    "filepath filename file datei pfad fichier chemin archivo",
    "layout": "template layout font fontsize textsize padding margin offset scale zoom rotation align css "
    "style border xpos ypos vorlage gabarit plantilla",
}
# These do so only as the whole header: `Status effect` is for the player.
_WHOLE |= {
    "notes": "todo artnotes artbrief artdescription artprompt imageprompt",
    "bookkeeping": "status state done wip ready finished export print printed include enabled active version "
    "balance sort sortorder sortkey row stand fertig statut etat estado stato статус 状態 "
    "ステータス artstatus",
    "serial": "number no nr num index serial code key ref nummer numero номер 番号",
}
_ROLES = {snake_case(word): role for role, words in _WHOLE.items() for word in words.split()}
_MARKS = {snake_case(word): role for role, words in _BOOKKEEPING.items() for word in words.split()}
_OPTION = re.compile(r"[a-h]|(option|choice|answer|antwort|choix|reponse|opcion|respuesta|opzione)_?[a-h1-8]")
_NUMBERED = re.compile(r"(.*?[^\W\d_])_?[0-9]{1,2}")


@lru_cache(maxsize=4096)
def role_of(header: str) -> str:
    """The header's role, such as `cost` or `notes`. Empty for a header that cardgen does not know."""
    if header.strip() == "#":
        return "serial"
    if role := _ROLES.get(core(header)) or _ROLES.get(snake_case(header[:80]).replace("_", "")):
        return role
    if core(header) in LANGUAGES:
        return "language"
    words = parts(header)
    if role := next((_MARKS[word] for word in words if word in _MARKS), None):
        return role
    if _OPTION.fullmatch("_".join(words)):
        return "option"
    if header.strip().endswith("#") or (len(words) > 1 and words[-1] in ("no", "nr", "number", "nummer")):
        return "serial"
    if words and words[-1] in WORDS["flavor"]:  # as in `Texto de ambientación`
        return "flavor"
    # `Body text` needs no label, but `Discard effect` does.
    said = {re.sub(r"\d+$", "", word) for word in words} - {"", "card", "main", "full", "long"}
    return "text" if said and said <= set(WORDS["text"]) else ""


def series_of(header: str) -> str | None:
    """`Taboo 1` and `taboo2` are both of the series `taboo`."""
    found = _NUMBERED.fullmatch(snake_case(header[:80]))
    return found[1] if found else None
