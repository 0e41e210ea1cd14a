# Tacopocalypse, by Mike Richie: an unofficial deck.
# The score table below feeds the cards, the rulebook and the checks. Change a cell, and all three follow.

title: Tacopocalypse
subtitle: The world has ended. Lunch has not.
version: "1.0"
players: 3-6
credits:
  - "Tacopocalypse is a game by Mike Richie, published by Redshift Games."
  - "This deck is unofficial. It follows the published rules, with art and wording of its own."

color: "#c62f14"
icon: mascot
icons: {mascot: art/mascot.svg}
fonts: {title: Bungee}
template: front.html
css: cards.css

values:
  hand_size: 10
  rounds: 3
  smallest_plate: 2
  full_plate: 6

# The published rules give the size of each pile but not its split, so every count here is provisional.
types:
  food: {label: Food, pile: food, count: 13, provisional: true}
  sauce: {label: Hot Sauce, pile: condiment, color: "#ff8a3d", icon: fire, provisional: true}
  special: {label: Special Condiment, pile: condiment, provisional: true}

piles:
  food: {label: Food, back: {template: back.html, color: "#f0501e", image: art/truck.svg}}
  condiment: {label: Condiments, back: {template: back.html, color: "#ffc72c", image: art/grab.svg}}

cards:
  # `letter` and `icon` stand in the corner, where a fanned hand shows them.
  - {name: Toxic Burrito, type: food, letter: B, icon: biohazard, color: "#58b030", image: art/burrito.svg}
  - {name: Tyranny of Tacos, type: food, letter: T, icon: crown, color: "#e5341f", image: art/tacos.svg}
  - {name: Unspeakable Quesadilla, type: food, letter: Q, icon: eye, color: "#9150d8", image: art/quesadilla.svg}
  - {name: Dire Tostada, type: food, letter: D, icon: paw, color: "#2492dc", image: art/tostada.svg}
  - {name: Empanadas, type: food, letter: E, icon: bomb, color: "#f25ca2", image: art/empanadas.svg}
  - {name: Mummified Tamale, type: food, letter: M, icon: skull, color: "#ffb312", image: art/tamale.svg}

  - name: Hot Sauce {{ value }}
    type: sauce
    each:
      - {value: 3, count: 3, image: art/sauce-3.svg}
      - {value: 4, count: 1, image: art/sauce-4.svg}
      - {value: 5, count: 1, image: art/sauce-5.svg}
      - {value: 6, count: 1, image: art/sauce-6.svg}
    text: "Add this to **your** plate, any one.\nIt scores **{{ value }} more points**."
  - name: Chips & Dip
    type: special
    count: 7
    color: "#ffd23f"
    icon: minus-circle
    image: art/chips.svg
    text: Pick a **rival's** plate for this. It **cancels one Food** there, and counts toward the limit of {{ full_plate }}.
  - name: Glowing Guacamole
    type: special
    count: 16
    color: "#b4e636"
    icon: radioactive
    image: art/guacamole.svg
    text: Lay this in front of you, and build **an extra plate** on it. Discard it with that plate.
  - name: Chalupacabra
    type: special
    count: 3
    color: "#5fd8cf"
    icon: emoticon-devil
    image: art/chalupacabra.svg
    text: It **eats a rival's plate**, which you pick. Discard everything there unscored, and this card with it.

fields:
  letter: {show: false, required: [food], unique: true}
  value: {type: integer, range: 3-6, required: [sauce]}

composition:
  total: 110
  pile: {food: 78, condiment: 32}

setup:
  - {deal: hand_size, from: {pile: food}, label: Food cards in each hand}
  - {place: players - 1, from: {pile: condiment}, label: Condiments in the middle, side: back}

tables:
  plates:
    columns: [foods, different, matching]
    headings: [Food cards, All different, All matching]
    rows:
      - [2, 1, 2]
      - [3, 2, 4]
      - [4, 4, 6]
      - [5, 6, 9]
      - [6, 8, 13]

formulas:
  # A plate that Chips & Dip cut below two foods has no row, and keeps only its sauce.
  score:
    args: [foods, kind, chips, sauce]
    is: lookup('plates', foods - chips, kind, default=0) + sauce

checks:
  - that: score(4, 'different', 1, 7) == 9
    why: This is the worked example of the published rules.
  - that: score(5, 'matching', 2, 0) == score(3, 'matching', 0, 0)
    why: Five foods under two Chips & Dip score as three.
  - that: distinct('name', pile='food') == full_plate
    why: A full plate of different foods holds one of each.
  - that: distinct('icon', pile='food') == distinct('name', pile='food')
    why: Foods must differ by more than their colour.
  - for_each: {pile: food}
    that: count >= full_plate
    why: Any food must be able to fill a matching plate.
  - that: distinct('value', type='sauce') == 4
    why: Hot Sauce comes in 3, 4, 5 and 6.
  - that: total('value', type='sauce') < copies(pile='condiment')
    why: The average Condiment should be worth under a point, or a lucky grab outscores a good plate.

figures:
  food:
    anatomy: Dire Tostada
    legend:
      letter: "**Letter and emblem.** They tell the six foods apart in a fanned hand."
      name: Cards with the same name match.
      foods: "**Foods.** Find how many your plate holds."
      different: "**Different.** Its points if no two are alike."
      matching: "**Matching.** Its points if all are alike."
  turn:
    rows:
      - [{card: Toxic Burrito, label: You},
         {card: Empanadas, label: Player 2},
         {card: Toxic Burrito, label: Player 3},
         arrow,
         {pile: condiment, count: 2, label: Grab!}]
      - [{stack: [Toxic Burrito, Toxic Burrito, Hot Sauce 3], label: You add your sauce},
         {stack: [Dire Tostada, Toxic Burrito, Chips & Dip], label: Player 2 puts Chips & Dip on Player 3’s plate}]
  score:
    rows:
      - [{stack: [Tyranny of Tacos, Unspeakable Quesadilla, Dire Tostada, Empanadas, Chips & Dip], label: "4 foods, less 1, score {{ score(4, 'different', 1, 0) }}"},
         {text: +},
         {stack: [Hot Sauce 3, Hot Sauce 4], label: "The sauce adds 7"},
         {text: "= {{ score(4, 'different', 1, 7) }}"}]

score_pad: {rows: [Round 1, +, +, Round 2, +, +, Round 3, +, +], table: plates}

components: ["A pencil, and the score pad or a notepad"]

rules:
  - title: Goal
    summary: Draft Food into Combo Plates, and snatch Condiments. The highest total after {{ rounds }} rounds wins.
    text: |
      The cities have fallen and the menu has mutated, but your food truck is open.
      Draft Food cards into **Combo Plates**, and snatch **Condiments** to spice up your own plates or wreck a rival's.
      Whoever has the most points after **{{ rounds }} rounds** wins.

  - title: Setup
    summary: >-
      Deal {{ hand_size }} Food cards each. Lay Condiments face down in the middle: one fewer than there are players.
    text: |
      1. Agree on the number of rounds: {{ rounds }} is usual, and more make a longer game. Pick anyone as the dealer.
      2. Shuffle the {{ copies(pile='food') }} Food cards, and deal **{{ hand_size }}** to each player, face down. Put the rest aside.
      3. Shuffle the {{ copies(pile='condiment') }} Condiments. Lay some face down where all can reach them:
         **one fewer than there are players**. The rest are the face-down Condiment deck.

      ![[setup:4]]

  - title: Combo Plates
    aliases: [set, collection]
    summary: >-
      A plate is {{ smallest_plate }} to {{ full_plate }} Food cards, **all matching** or **all different**.
      A card that breaks the pattern spoils the plate: discard it unscored.
    related: [Scoring, Spoiled plates]
    text: |
      Each player builds their own plate, face up. A plate is {{ smallest_plate }} to {{ full_plate }} Food cards, in one of two patterns.
      One card starts it, but cannot score alone.
      A bigger plate is worth more, and is more to lose. You have room for one plate at a time, until [[Glowing Guacamole]] gives you more.

      ![[figure:food]]

      > [!IMPORTANT]
      > If you add a card that breaks a plate's pattern, the plate is **spoiled**. Discard it, and score nothing for it.
      > By a house rule, the card that spoiled it may start a new plate.
    sections:
      - title: All matching
        text: |
          Every card is the same food.

          ![[Toxic Burrito]] ![[Toxic Burrito]] ![[Toxic Burrito]]
      - title: All different
        text: |
          No Food appears twice. There are {{ distinct('name', pile='food') }} foods, each with its own letter and emblem.

          ![[Tyranny of Tacos]] ![[Unspeakable Quesadilla]] ![[Dire Tostada]] ![[Empanadas]]

  - title: A turn
    summary: |
      Everyone plays at once.

      1. **Choose** a Food card.
      2. **Reveal** it, and add it to a plate of yours.
      3. **Grab** a Condiment if any two revealed cards match. Play those, then refill the middle.
      4. **Score** any plates that you wish to, or must.
      5. **Pass** your hand to the left.
    related: [Condiments, Scoring]
    text: |
      Everyone plays at once.

      1. **Choose** one Food card from your hand, in secret. Lay it face down at [[Which plate|the plate that it is for]].
      2. **Reveal** the cards together. Yours starts a plate, or joins one that you have.
      3. **Grab**, if two or more of the revealed cards are the same food: see [[The grab]].
      4. **Score** any plates that you wish to, and any that are full.
      5. **Pass** the rest of your hand to the left, and begin the next turn.
    sections:
      - title: The grab
        aliases: [snatch, race]
        text: |
          On a match, **every** player must try to snatch one Condiment from the middle, whatever they played themselves.
          There is one too few, so the slowest goes without.

          Turn the snatched cards face up and play them straight away, [[Order of Condiments|in order]], before anyone scores. Then refill the middle for the next turn.

          > [!EXAMPLE]
          > On the second turn, your plate holds a [[Toxic Burrito]]. You reveal another, and so does Player 3, so all three players grab at the two Condiments.
          > You get [[Hot Sauce 3]], Player 2 gets [[Chips & Dip]], and Player 3 is too slow. You could score
          > {{ score(2, 'matching', 0, 3) }} points now, or wait for a third burrito.
          >
          > ![[figure:turn]]

  - title: Condiments
    summary: |
      - **Hot Sauce** adds its points to a plate of yours.
      - **Glowing Guacamole** gives you an extra plate.
      - **Chips & Dip** cancel one Food on a rival's plate.
      - The **Chalupacabra** eats a rival's plate.
    related: [Order of Condiments]
    text: |
      Two Condiments help you, and two hurt a rival. A discarded Condiment goes under the Condiment deck.

      ![[Hot Sauce 5]] ![[Glowing Guacamole]] ![[Chips & Dip]] ![[Chalupacabra]]
    sections:
      - title: Hot Sauce
        text: |
          Put it on one of your plates, where it is worth 3, 4, 5 or 6 points when you score.
          That plate must already hold a Food card or a [[Glowing Guacamole]].
          A plate takes any amount of sauce, and none of it counts toward the limit of {{ full_plate }}.
      - title: Glowing Guacamole
        text: |
          Lay a [[Glowing Guacamole]] in front of you. Each one that you have lets you build one more plate,
          and you choose which of your plates each Food card joins. It does not count toward the limit.
          Discard it when its plate is scored or eaten.
      - title: Chips & Dip
        text: |
          You must put [[Chips & Dip]] on a rival's plate. They are not Food, and each cancels one Food card when that plate is scored:
          five foods under two Chips & Dip score as three.
      - title: The Chalupacabra
        text: |
          Set the dreaded, monstrous [[Chalupacabra]] on a rival's plate. It eats everything there, and the owner scores none of it.
          It eats only one plate, so a player with Guacamole has less to fear.

  - title: Scoring
    summary: |
      You may score a plate of {{ smallest_plate }} or more foods, and must at {{ full_plate }} cards, counting Chips & Dip.
      Count its foods, less one for each Chips & Dip. Read the table, and add the Hot Sauce.

      {{ table('plates') }}
    related: [Chips and the limit]
    text: |
      On every turn, once the Condiments are played, you **may** score a plate, or push your luck and let it grow.
      You cannot score a lone Food card. You **must** score a plate that has reached {{ full_plate }} cards,
      counting Food and [[Chips & Dip]] only.

      1. Count the plate's Food cards, less one for each Chips & Dip.
      2. Find that number in the table.
      3. Add the Hot Sauce, note the points, and discard the plate.

      {{ table('plates') }}

      > [!EXAMPLE]
      > Four different foods would score {{ score(4, 'different', 0, 0) }}. One Chips & Dip leaves three of them, worth
      > {{ score(4, 'different', 1, 0) }}. A [[Hot Sauce 3]] and a [[Hot Sauce 4]] add 7, so the plate scores **{{ score(4, 'different', 1, 7) }}**.
      >
      > ![[figure:score]]

  - title: Ending a round
    summary: With 2 cards in hand, play one and discard the other. Finish that turn, then reshuffle and deal again.
    related: [Leftovers]
    text: |
      When hands are down to 2 cards, play one as usual and discard the other, so a round has {{ hand_size - 1 }} turns.
      Finish that turn, with its Condiments and scoring. Then reshuffle, and set up the next round.

      After the last round, the highest total wins.

  - title: House rules
    summary: >-
      The card that spoils a plate starts a new one. Condiments act in the order listed under Condiments, from the dealer leftward.
      At a round's end, score what you can and clear the table.
    text: |
      These rulings are ours, for cases that the published rules leave open.
      So are the [[Mummified Tamale]], the even split of the foods, and the number of each Condiment.
    sections:
      - title: Chips and the limit
        text: |
          The published rules say in one place that [[Chips & Dip]] do not count toward a plate's {{ full_plate }} cards, and in two that they do. Here they do.
          If they cancel all but one Food, or all, the plate scores just its Hot Sauce.
          A full plate with fewer than {{ smallest_plate }} Food cards on it is discarded unscored.
      - title: Which plate
        text: |
          Lay your Food card face down at the plate that it is for, before the reveal. Whoever plays a Condiment picks its plate.
          Plates and their cards never move, on to a Guacamole or off it. Everyone decides together whether to score, before seeing their next hand.
      - title: Fair grabs
        text: |
          If two hands land on one Condiment, the hand underneath takes it, and the other may try for another.
          If you grab when nothing matches, put the card back unseen. If you have seen it, replace it from the deck.
      - title: Spoiled plates
        aliases: [ruined, bust, does not fit]
        text: |
          A plate spoils before the grab. Its Condiments go with it, Guacamole included.
          The card that spoiled it starts a new plate, if you have a free place: an empty Guacamole, or the one place that needs none.
          If not, discard that card too.
      - title: Order of Condiments
        text: |
          Play Hot Sauce first, then Guacamole, Chips & Dip and the Chalupacabra.
          Among cards of a kind, start with the dealer and go left. Discard a card that has nowhere to go.
          If the Condiment deck runs short, refill the middle as far as you can.
      - title: Leftovers
        text: |
          At the end of a round, score every plate that has {{ smallest_plate }} or more foods, and clear the table.
          Gather every card, those set aside and in the middle too, and repeat steps 2 and 3 of the [[Setup]]. The deal passes to the left. Players who tie at the end share the win.

faq:
  - q: My card matched nobody's. Do I still grab?
    a: Yes. Any match makes the whole table grab.
  - q: Two pairs were revealed. Are there two grabs?
    a: No. A turn has one grab at most.
  - q: Can I score a plate just before I spoil it?
    a: No. Scoring comes after the reveal. You must decide at the end of the turn before, without seeing your next hand.
  - q: Can the [[Chalupacabra]] eat a plate that has just reached six foods?
    a: Yes. Condiments act before anyone scores.
  - q: Must I add my card to a plate that it would spoil?
    a: Yes, unless you have another plate that it suits, or a free place for a new one.
  - q: Can I choose which food my [[Chips & Dip]] cancel?
    a: No. They lower the count, and every Food card stays on the plate as part of its pattern.
  - q: May I spoil a plate on purpose?
    a: Yes. You may add your card to any plate of yours, even when it suits another. That is one way to be rid of [[Chips & Dip]].
  - q: What happens to a [[Glowing Guacamole]] with no Food on it?
    a: >-
      It waits, until you start a plate there or the round ends. It can take Hot Sauce, and the [[Chalupacabra]] can eat it,
      but [[Chips & Dip]] need a Food card. By itself it scores nothing, even with sauce.
  - q: I have several plates. Which one does a Condiment go on?
    a: The player who grabbed the Condiment chooses, and it then stays on that plate. It does nothing to the others.

glossary:
  Plate: A Combo Plate. The Food cards that you are collecting into one set, with the Condiments on them.
  Full: Holding {{ full_plate }} or more cards that are Food or Chips & Dip. A full plate must be scored.
  Spoiled: Discarded unscored, because a card broke its pattern.
  Middle: The face-down Condiments that wait to be grabbed.
