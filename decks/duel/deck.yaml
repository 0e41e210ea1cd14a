# A duel for two with 60 cards and no HTML. It shows how to keep a deck in balance while you change it.
#
#   cardgen check .                         the counts, the checks and the proofreading
#   cardgen stats . --cross faction,type    the cost curves, the fit of cost, and the odds by turn
#
# In cards.csv, try giving the Cinder Hound an attack of 1, or the Hearth a count of 3, and check again.

title: Three Banners
subtitle: A duel for 2 players, from one deck
version: "1.0"
players: 2
color: "#3b3355"
icon: sword-cross
numbered: true

values: {hand_size: 7, life: 15}

icons:
  mana: {icon: hexagon, color: "#6d4fc2"}

types:
  creature: {label: Creature}
  spell: {label: Spell}
  land: {label: Land}

# `show` places a field on the card. The other keys say what it may hold, and which way is good.
fields:
  name: {required: true, unique: true}
  cost: {show: top-left, icon: mana, range: 1-6, required: [creature, spell], better: lower}
  attack: {show: bottom-left, icon: sword, range: 0-7, required: [creature], better: higher}
  health: {show: bottom-right, icon: heart, color: crimson, range: 1-8, required: [creature], better: higher}
  faction:
    show: [band, color]
    colors: {Ember: "#b93a1c", Tide: "#17678f", Grove: "#3c7429"}
    choices: [Ember, Tide, Grove]
    required: true
  rarity: {show: gem, colors: {common: grey, rare: gold}, choices: [common, rare], required: true}
  icon: {unique: [faction]}    # within a faction, no two cards have the same picture

keywords:
  Flying: Only a creature with Flying can block it.
  Rush: It can attack in the turn that you play it.
  Guard: It can block while it is tired.

cards:
  - from: cards.csv

composition:
  total: 60
  faction: equal
  type:
    creature:
      total: 40-50%
      faction: equal
      cost: {1-2: 35-50%, 5+: 3-6}
    spell: {total: 15-25%, faction: equal}
    land: {total: 21, faction: equal}
  rarity: {rare: 10-20%}

setup:
  - {deal: hand_size, label: Opening hand}

checks:
  - that: mean('cost') <= 3 and median('cost', type='creature') <= 3
    why: With dearer cards, nothing happens in the first turns.
  - that: highest('attack') < life / 2
    why: No creature should win in two blows.
  - that: lowest('cost', rarity='rare') >= 3
    why: A rare card should not decide the first turns.
  - that: "hand_odds(hand_size, [{'type': 'land'}, '2-4'], [{'cost': '1-2'}, 1]) > 0.65"
    why: Two hands in three should have two to four lands, and something cheap to play.
  - for_each: {type: creature}
    that: attack + health <= 2 * cost + 2
    why: This is the most that a creature may get for its cost.
  - for_each: {type: [spell, land]}
    that: text is matching('[.]$')

# Every check of this deck proofreads it too.
lint: {proofread: warning}
spellings: [Marrowmere]

components: [Pencil and paper to keep track of life]

rules:
  - title: Goal
    summary: Each player has {{ life }} life. Bring your rival down to 0.
    text: |
      Ember, Tide and Grove all claim the valley of Marrowmere, and they will fight for anyone who can pay.
      Each player starts with **{{ life }} life**. Bring your rival down to 0, and you win.

      ![[Cinder Hound]] ![[Undertow]] ![[Glade]]

      A creature shows its cost at the top left, its attack at the bottom left, and its health at the bottom right.
  - title: Setup
    summary: Shuffle, and deal {{ hand_size }} cards each. The first player skips the first draw.
    text: |
      1. Shuffle all {{ copies() }} cards into one draw pile, and deal {{ hand_size }} to each player.
      2. If you hold fewer than two lands, you may show your hand, shuffle it back and draw a new one, once.
      3. Toss a coin to see who begins. That player does not draw in the first turn.
  - title: Your turn
    summary: Ready your cards, draw one, play a land and any cards that you can pay for, and then attack.
    text: |
      1. **Ready** your tired cards, by turning them upright.
      2. **Draw** a card. If the draw pile is empty, shuffle the discards to make a new one.
      3. **Play** up to one land, and any other cards that you can pay for.
      4. **Attack**, if you like. See [[Fighting]].
  - title: Paying
    summary: Tire lands to pay a card's cost. At least one must be of the card's faction.
    text: |
      To play a creature or a spell, tire lands until they give as much {mana} as the card costs.
      At least one of those lands must be of the card's own faction.
      Lands and creatures stay in front of you. A spell does what it says, and is then discarded.
  - title: Fighting
    summary: Tire your attackers. Each can be blocked by one ready creature. The others hit your rival.
    text: |
      1. Tire any of your ready creatures to attack. A creature cannot attack in the turn that you play it.
      2. Your rival may block each attacker with a different ready creature.
      3. An attacker and its blocker deal damage to each other, equal to their attack.
         An attacker that is not blocked deals its damage to your rival, who loses that much life.

      Discard a creature as soon as its damage reaches its health. All other damage heals at the end of the turn.

      > [!EXAMPLE]
      > Your [[Cinder Hound]] attacks, and a [[Reef Crab]] blocks. The crab takes 2 damage and lives.
      > The hound takes 1 damage, which is all its health, so you discard it.

glossary:
  Tired: Turned sideways. A tired card cannot pay, attack or block until you ready it.
