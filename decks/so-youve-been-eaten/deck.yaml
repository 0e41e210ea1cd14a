# So, You've Been Eaten., by Scott Almes: an unofficial deck for its two-player game.
# Try the checker: take a Crystal out of stomach.csv, or change the `energy` formula, and run `cardgen check` on this folder.

title: So, You’ve Been Eaten.
subtitle: A safety briefing for Miner and Beast
version: "1.0"
players: 2                  # the published game is for 0 to 2, with solo modes that this deck lacks
credits:
  - "An unofficial deck for the game by Scott Almes, which is published by LudiCreations."
  - "Its art and wording are its own, and its cards are stand-ins for the published ones."

color: "#0f5257"
icon: art/maw.svg
fonts: {title: Chakra Petch}
css: cards.css

icons:
  energy: lightning-bolt
  spike: art/spike.svg
  coil: art/coil.svg
  gloop: art/gloop.svg
  whip: art/whip.svg

values:
  tract: 7
  beast_hand: 7
  on_offer: 3               # Immune Responses face up
  dice: 3
  fatal_level: 4
  fatal_responses: 5

# Every face is our own work, so every card is provisional.
types:
  stomach: {label: Stomach, color: "#c8402f", pile: stomach, template: stomach.html, provisional: true}
  immune-response:
    label: Immune Response
    color: "#0f5257"
    pile: immune
    value_label: Energy
    <<: &beast {template: beast.html, image: "art/{{ id }}.svg", provisional: true}
  mutation: {label: Mutation, color: "#4a1942", pile: mutation, <<: *beast}
  terminal: {label: Terminal, color: "#22313f", template: terminal.html, back: none, provisional: true}
  track: {label: Level track, color: "#fbf0d9", size: poker, template: track.html, back: none, provisional: true}
  crystal-tile:
    label: Crystal tile
    color: "#22313f"
    size: 34x30mm
    shape: hex
    <<: &tile {template: tile.html, back: none, provisional: true}
  bacteria-tile: {label: Bacteria tile, color: "#4a1942", size: 22x22mm, shape: round, <<: *tile}
  upgrade-tile: {label: Upgrade tile, color: "#f6b921", size: 54x26mm, <<: *tile}

piles:
  stomach:
    label: Stomach deck
    back: {template: back.html, image: art/back-stomach.svg, color: "#2a978d"}
  immune:
    label: Immune Response deck
    back: {template: back.html, image: art/back-immune.svg, color: "#0f5257", name: Immune Response}
  mutation:
    label: Mutations
    back: {template: back.html, image: art/back-mutation.svg, color: "#4a1942", name: Mutation}

cards:
  - from: stomach.csv       # one card a row
    type: stomach

  - name: Hiccups
    type: immune-response
    value: 4
    points: 3
    needs: 2 {whip} Whips in the Tract
    text: Reverse the order of the Tract.
  - name: Stomach Cramp
    type: immune-response
    value: 5
    points: 3
    needs: 2 {spike} Spikes in the Tract
    text: Downgrade **Stun**.
  - name: Acid Wash
    type: immune-response
    value: 5
    points: 3
    needs: 2 {coil} Coils in the Tract
    text: Downgrade **Eliminate**.
  - name: Sticky Mucus
    type: immune-response
    value: 6
    points: 3
    needs: 2 {gloop} Gloops in the Tract
    text: Downgrade **Capture**.
  - name: Antibodies
    type: immune-response
    value: 5
    points: 4
    needs: All 4 bacteria in the Tract
    text: The Miner discards every Tool.
  - name: Growl
    type: immune-response
    value: 5
    points: 3
    needs: The Miner has 2 upgrades
    text: The Miner rolls only 2 dice next turn.
  - name: Second Stomach
    type: immune-response
    value: 5
    points: 3
    needs: 2 Crystals in the Tract
    text: "**From now on,** you have 1 more {energy} each turn."
  - name: Swelling
    type: immune-response
    value: 6
    points: 3
    needs: 3 of one bacterium in the Tract
    text: "**From now on,** a basic Stun moves a card only 1 place."
  - name: Thick Lining
    type: immune-response
    value: 6
    points: 3
    needs: 3 bacteria at level 1 or more
    text: "**From now on,** a die that shows 1 cannot Eliminate."
  - name: Fever
    type: immune-response
    value: 6
    points: 4
    needs: A bacterium at level 2 or more
    text: Raise by 1 a bacterium that is at level 0 or 1.
  - name: Gag Reflex
    type: immune-response
    value: 6
    points: 4
    needs: The Miner has 2 Crystals
    text: After this turn’s draw, swap a Tract card with one in your hand.
  - name: Heartburn
    type: immune-response
    value: 7
    points: 4
    needs: The Miner has 4 Crystals
    text: The Miner gives up a Crystal of their choice.

  - name: Barbed Spikes
    type: mutation
    text: If {spike} **Spike** has just attacked, downgrade any action, even one that is not upgraded.
  - name: Live Coils
    type: mutation
    text: If {coil} **Coil** has just attacked, you have 2 more {energy} in your coming turn.
  - name: Runny Gloop
    type: mutation
    text: If {gloop} **Gloop** has just attacked, the Miner rolls only 2 dice next turn.
  - name: Forked Whips
    type: mutation
    text: If {whip} **Whip** has just attacked, raise a bacterium of the lowest level by 1, to 3 at most.
  - name: Knotted Gut
    type: mutation
    text: Swap any 2 cards in the Tract.
  - name: Gizzard
    type: mutation
    text: In your coming turn, you have 1 more {energy} for each Crystal that the Miner has just captured.
  - name: Fast Metabolism
    type: mutation
    text: Discard the top 3 cards of the Stomach deck.
  - name: Extra Gland
    type: mutation
    text: In your coming turn, ignore all prerequisites.
  - name: Chewing the Cud
    type: mutation
    text: Swap a card in your hand with one in the discard pile. Neither may show a Crystal.

  # These cards stand in for the published boards.
  - name: The Miner
    type: terminal
    image: art/miner.svg
    text: The Tract starts here. Position 1 is the card beside you, and it attacks next.
  - name: Stun
    type: terminal
    image: art/stun.svg
    text: Move the target 1 or 2 places away from you.
    upgraded: Move it away by any number of places.
  - name: Eliminate
    type: terminal
    image: art/eliminate.svg
    text: Discard a run of 2 or 3 cards with one bacterium, the target among them.
    upgraded: Or discard the target by itself.
  - name: Capture
    type: terminal
    image: art/capture.svg
    text: Take the tile of the target’s Crystal, and discard the card.
    upgraded: Or keep a target that shows a Tool.
  - name: Miner’s Checklist
    type: terminal
    text: |
      **1. Roll** {{ dice }} dice.

      **2. Spend** each on an action. Its number is the target’s position.

      **3. Suffer:** position 1 attacks. Discard it, and reveal the Mutation.

      **Adjust:** spend a die to set another.

      **Upgrade:** spend a die to remove the tile that shows its number.
  - name: Beast’s Instincts
    type: terminal
    text: |
      **1. Fill** the Tract to {{ tract }} from your hand.

      **2.** You may **develop** or replace one Immune Response.

      **3. Draw** back up to {{ beast_hand }} cards.

      **4. Mutate:** play one card face down.

      **{energy} Energy:** 1 for each Crystal in the Tract, and 1 for each card with no Crystal that you play from your hand.
  - name: Tool Guide
    type: terminal
    explains: &tools [Wrench, Teleporter, Magnet, Adjuster, Drill]

pieces:
  - name: "{{ bacterium }} track"
    type: track
    each: &bacteria {bacterium: [Spike, Coil, Gloop, Whip]}
  - name: "{{ bacterium }} tile"
    type: bacteria-tile
    each: *bacteria
  - name: "{{ crystal }}"
    type: crystal-tile
    each: {crystal: &crystals [Amberite, Boronix, Cobaltine, Duskite, Emberyl, Frostine, Glimmer, Helion]}
  - name: "Upgrade {{ action }}"
    type: upgrade-tile
    each:
      - {action: Stun, rolls: [1, 2]}
      - {action: Eliminate, rolls: [3, 4]}
      - {action: Capture, rolls: [5, 6]}

fields:
  bacterium: {choices: [Spike, Coil, Gloop, Whip], required: [stomach, track, bacteria-tile]}
  crystal: {choices: *crystals, required: [crystal-tile]}
  tool: {choices: *tools}
  value: {type: integer, range: 4-7, required: [immune-response]}
  points: {type: integer, range: 3-4, required: [immune-response]}
  needs: {required: [immune-response], label: Prerequisite}

# The number of Mutations is published. The other totals are ours.
composition:
  total: 64
  type: {stomach: 36, immune-response: 12, mutation: 9, terminal: 7}

setup:
  - {place: beast_hand, from: {type: stomach}, label: The Beast’s hand, as: fan}
  - {place: all, from: {type: mutation}, label: Mutations for the Beast, as: fan}
  - {place: on_offer, from: {type: immune-response}, label: Immune Responses face up}
  - {place: all, pieces: {type: bacteria-tile}, label: Bacteria tiles go on the tracks}
  - {place: 1, from: {name: The Miner}, label: The Miner}
  - {place: tract, from: {type: stomach}, label: The Tract}
  - {place: all, pieces: {type: track}, label: Level tracks}
  - {place: all, from: {name: [Stun, Eliminate, Capture]}, label: The Miner’s actions, as: row}
  - {place: all, pieces: {type: upgrade-tile}, label: Upgrade tiles go on the actions}
  - {place: all, pieces: {type: crystal-tile}, label: Crystal tiles}

tables:
  tools:
    columns: [tool, effect]
    headings: [Tool, Use once]
    rows:
      - [Wrench, Upgrade any action.]
      - [Teleporter, Two Tract cards trade places.]
      - [Magnet, Pull a Tract card any distance nearer.]
      - [Adjuster, Set an unspent die to any number.]
      - [Drill, "See 3 cards of the Beast’s hand. Put 1 in the Tract."]
  infection:
    columns: [level, points]
    headings: [Level, Points]
    rows: [[0-1, 0], [2, 1], [3, 2]]

formulas:
  energy: {args: [crystals_in_tract, cards_played], is: crystals_in_tract + cards_played}
  miner_score: {args: [crystals, upgrades], is: crystals + upgrades}
  beast_score: {args: [responses, bacteria, crystals_in_hand], is: responses + bacteria - crystals_in_hand}

checks:
  - that: energy(3, 2) == total('value', name='Stomach Cramp')
    why: In the rulebook's example, 3 Crystals and 2 cards pay for Stomach Cramp exactly.
  - that: miner_score(7, 2) == beast_score(7, lookup('infection', 3) + 2 * lookup('infection', 2) + lookup('infection', 1), 2)
    why: The rulebook's scoring example is a tie.
  - that: "[pieces(type='crystal-tile'), pieces(type='bacteria-tile'), pieces(type='upgrade-tile')] == [8, 4, 3]"
    why: The numbers of tiles are published.
  - for_each: card.crystal
    that: copies(crystal=card.crystal) == 2 and pieces(crystal=card.crystal) == 1
    why: Each Crystal is on two Stomach cards, and has one tile.
  - for_each: {type: stomach}
    that: copies(type='stomach', bacterium=card.bacterium) * 4 == copies(type='stomach')
    why: The four bacteria are equally common.
  - for_each: {type: stomach}
    that: not (card.crystal and card.tool)
    why: A card has room for a Crystal or a Tool, never both.
  - that: distinct('tool', type='stomach') == 5
    why: Each of the five Tools can be found.
  - that: copies(type='immune-response') >= fatal_responses + on_offer
    why: The Beast needs a full choice right up to its winning Immune Response.
  - for_each: {type: immune-response}
    that: card.value <= beast_hand
    why: A Beast that keeps its Crystals out of the Tract must still be able to pay.
  - for_each: {type: immune-response}
    that: card.points * (fatal_responses - 1) >= miner_score(7, 3)
    why: On points, a Beast that is one Immune Response short should match a Miner who is one Crystal short.

figures:
  stomach:
    anatomy: Spike with Amberite
    legend:
      bacterium: It attacks when this card is in position 1.
      crystal: "**Crystal.** The Miner can capture it, and the Beast gets Energy from it. Some cards show a Tool here, and some nothing."
  response:
    anatomy: Stomach Cramp
    legend:
      value: What it costs.
      points: They count only if the game ends on points.
      needs: It must be true as you take the card.
      text: "**Effect.** It happens at once."
  eliminate:
    rows:
      - [{card: The Miner},
         {card: Spike, label: "{dice-1}"},
         {card: Coil, label: "{dice-2} **Stun**"},
         {card: Spike with Magnet, label: "{dice-3}"}]
      - [{card: The Miner},
         {card: Spike, label: "{dice-1} **Eliminate**"},
         {card: Spike with Magnet, label: "and this"},
         {card: Coil, label: "slides to position 1"}]

rulebook: {omit: [setup]}   # the set-up picture has the counts, so their table is left out

components:
  - "{{ dice }} six-sided dice, which you supply"

rules:
  - title: Welcome aboard
    sections:
      - title: Goal
        summary: >-
          The Miner wins with all {{ pieces(type='crystal-tile') }} Crystals. The Beast wins with a bacterium at level {{ fatal_level }},
          or {{ fatal_responses }} Immune Responses. Otherwise, points decide.
        text: |
          Please remain calm. The finest Crystals in the galaxy grow inside enormous space animals, and being swallowed is how we commute.

          One of you is the **Miner**, who spends dice to gather all {{ pieces(type='crystal-tile') }} Crystals before being digested.
          The other is the **Beast**, who lines up bacteria and develops Immune Responses to settle its stomach.
          You take turns, starting with the Miner.
        related: ["#end"]
      - title: The Digestive Tract
        id: tract
        text: |
          The Tract is a row of up to {{ tract }} Stomach cards. The one beside the Miner is in **position 1**, the next in position 2, and so on.

          ![The Miner at the left of a row of seven cards, with a die face under each of the nearest six](art/positions.svg)

          Every card shows a bacterium, and some hold a [[#crystals|Crystal]] or a [[#tools|Tool]] as well.

          ![[figure:stomach]]
        related: ["#attack", "#fill"]
      - title: Other ways to play
        aliases: [single player, alone]
        id: modes
        text: |
          This book teaches the game for two. The published game also has two solo modes, **Hibernating Beast** and **Robot Miner**;
          **Robot Miner vs Hibernating Beast**, which needs no players at all; and the **S.C.R.E.W.E.D. Variant**.
          For those, get the game and its rules from the publisher, LudiCreations.

  - title: Setup
    summary: >-
      Cover the upgraded actions with their tiles, and start each bacterium at level 0. Deal {{ tract }} Stomach cards in a row
      beside the Miner and {{ beast_hand }} to the Beast, who also takes the Mutations. Turn up {{ on_offer }} Immune Responses. The Miner starts.
    text: |
      1. Decide who eats whom, and find the {{ copies(type='terminal') }} Terminal cards, which are the boards and reminders named here. The Miner takes the {{ dice }} dice and lays out [[Stun]], [[Eliminate]] and [[Capture]],
         with the matching Upgrade tile over the lower part of each.
      2. The Beast lays out the {{ pieces(type='track') }} level tracks, with each Bacteria tile on 0. Leave the Crystal tiles within reach.
      3. Put [[The Miner]] at the left of the table. Shuffle the Stomach cards and deal **{{ tract }}** face up in a row to its right.
      4. Deal **{{ beast_hand }}** more to the Beast, as a hidden hand. The rest are the face-down Stomach deck.
      5. The Beast takes all {{ copies(type='mutation') }} Mutations, and keeps them apart from its hand.
      6. Shuffle the Immune Responses into a face-down deck, and turn up **{{ on_offer }}** beside it.
      7. The Miner keeps the [[Miner’s Checklist]] and the [[Tool Guide]] as reminders, and the Beast keeps [[Beast’s Instincts]]. The Miner goes first.

      ![[setup]]

      > [!NOTE]
      > Either player may look through the discarded Stomach cards. They are never shuffled back in.
    related: ["#tract"]

  - title: The Miner’s turn
    id: miner
    text: Take three steps, in order. They are on the [[Miner’s Checklist]].
    sections:
      - title: 1. Roll the dice
        id: roll
        summary: Roll {{ dice }} dice.
        text: Roll all {{ dice }} dice. Each is one action’s worth of time and battery.
      - title: 2. Take actions
        id: actions
        summary: Spend each die on any action. Its number is the position of the target, counted from the Miner.
        text: |
          Spend your dice one at a time, on any actions, in any order. You may repeat an action, and you may leave dice unspent.
          For Stun, Eliminate and Capture, the die’s number picks the **target**: a 3 means the card in position 3.

          ![[Stun]] ![[Eliminate]] ![[Capture]]
        related: ["#tract", "#action-rulings"]
        sections:
          - title: Stun action
            id: stun
            summary: Push the target 1 or 2 places back. *Upgraded:* any distance.
            text: |
              Shove the target farther from you, to put off its attack or to line up something better.
            related: ["#action-rulings"]
          - title: Eliminate action
            id: eliminate
            summary: Discard 2 or 3 neighbours with the same bacterium. *Upgraded:* or the target alone.
            text: |
              Blast two or three neighbouring cards that show the same bacterium, and discard them.

              > [!EXAMPLE]
              > The Tract starts {spike} Spike, {coil} Coil, {spike} Spike, and you have rolled 2, 1 and 6.
              > The 2 Stuns the Coil back one place, which brings the Spikes together. The 1 Eliminates them both.
              >
              > ![[figure:eliminate]]
            related: ["#stun", "#action-rulings"]
          - title: Capture action
            id: capture
            summary: Collect the target’s Crystal, and discard the card. *Upgraded:* or keep a Tool.
            text: Collect the Crystal on the target, and take its tile. Once Capture is upgraded, it can pick up a Tool instead.
            related: ["#crystals", "#tools"]
          - title: Adjust action
            aliases: [reroll, change a die]
            id: adjust
            summary: Spend one die to set another to any number.
            text: Spend one die, whatever it shows, to turn an unspent die to any number.
          - title: Upgrade action
            id: upgrade
            summary: Remove the Upgrade tile that shows the die’s number.
            text: |
              Spend a die to remove the Upgrade tile that shows its number. Stun, Eliminate and Capture can each be upgraded,
              and the text under the tile is yours to use from then on.

              ![[Upgrade Capture]]
            related: ["#downgrades"]
      - title: 3. The bacteria attack
        id: attack
        summary: The bacterium in position 1 rises a level. Discard its card, then reveal the Beast’s Mutation.
        text: |
          The card in position 1 attacks. Move its bacterium’s tile up one level, discard the card, and slide the rest toward you.
          Then turn over the Beast’s [[#mutate|Mutation]] and carry it out. On the first turn there is none.

          > [!IMPORTANT]
          > If a bacterium reaches level {{ fatal_level }}, you are digested at once.
        related: ["#end"]
      - title: Crystals
        id: crystals
        text: |
          There are {{ pieces(type='crystal-tile') }} kinds, and you can own only one of each. Each is on two Stomach cards,
          so a Crystal that slips away may come round once more.

          ![[Amberite]] ![[Cobaltine]] ![[Frostine]]
        related: ["#capture", "#energy"]
      - title: Tools
        id: tools
        summary: Use a Tool while you take actions, with no die. Then discard it.
        text: |
          Your predecessors have no further need of these. Use a captured Tool before, between or after your actions, but not once the bacteria attack. It takes no die, works once, and is discarded.

          {{ table('tools') }}

          The Drill works only while the Tract has fewer than {{ tract }} cards. Take its 3 at random from the Beast’s hand,
          put one anywhere in the Tract, and give back the others.
        related: ["#capture"]
      - title: Downgrades
        id: downgrades
        summary: Put the action’s tile back. If it is there already, give up a Crystal.
        text: |
          When a card downgrades an action, put its Upgrade tile back. If that action is not upgraded, give up a Crystal of your choice instead.
          With no Crystal either, you lose nothing. The tile of a Crystal that you give up goes back with the others, and you may capture it again.
        related: ["#upgrade"]

  - title: The Beast’s turn
    id: beast
    text: Take four steps, in order. They are on [[Beast’s Instincts]].
    sections:
      - title: 1. Fill the Tract
        id: fill
        summary: Add cards from your hand to the far end, until there are {{ tract }}.
        text: Bring the Tract back up to {{ tract }} cards, by adding cards of your choice from your hand to its far end. What you serve now is what the Miner meets later.
        related: ["#beast-rulings"]
      - title: 2. Develop an Immune Response
        id: develop
        summary: You may take one face-up card, if you meet its prerequisite and pay its Energy.
        text: |
          You may acquire one of the face-up Immune Responses. Meet its prerequisite, pay its Energy, and put it in front of you.
          If you take none, you may put one under its deck and turn up another.

          ![[figure:response]]
        related: ["#beast-rulings"]
        sections:
          - title: Energy
            id: energy
            summary: >-
              1 for each Crystal in the Tract, and 1 for each card with no Crystal that you play from your hand.
              Played cards go under the Stomach deck.
            text: |
              Immune Responses are paid for in {energy} Energy, which has two sources.

              1. **The Tract.** Start by counting the Crystals on its cards. Each is worth 1.
              2. **Your hand.** Make up the difference by laying down Stomach cards that show no Crystal, face up. Each of those is worth 1 too.

              Afterwards, slide the cards that you laid down under the Stomach deck, ordered as you please.

              > [!IMPORTANT]
              > A card that shows a Crystal can never be spent from your hand.

              > [!EXAMPLE]
              > [[Stomach Cramp]] costs {{ total('value', name='Stomach Cramp') }}. The Tract holds 3 Crystals, so you play 2 cards
              > that show none, for {{ energy(3, 2) }} Energy in all. The [[Whip with Helion]] in your hand has to stay there.
            related: ["#develop", "#prerequisites"]
          - title: Prerequisites
            id: prerequisites
            text: Energy alone is not enough. Each Immune Response also names something that must be true before you can develop it.
            related: ["#energy", "#beast-rulings"]
      - title: 3. Draw Stomach cards
        id: draw
        aliases: [empty deck]
        summary: Draw back up to {{ beast_hand }}. If you cannot, the Miner’s next turn is the last.
        text: Draw until you hold {{ beast_hand }} Stomach cards. If the deck is too short for that, the Miner’s next turn is the last.
        related: ["#points"]
      - title: 4. Play a Mutation
        id: mutate
        summary: Play one face down. Each works once a game.
        text: |
          Choose a Mutation and play it face down. It is revealed after the next attack, so try to guess what the Miner will do.

          ![[Barbed Spikes]] ![[Gizzard]] ![[Knotted Gut]]
        related: ["#attack", "#beast-rulings"]

  - title: The end of the game
    id: end
    text: There are three ways out of a Beast.
    sections:
      - title: By jetpack
        aliases: [Miner wins]
        text: The moment that the Miner owns all {{ pieces(type='crystal-tile') }} Crystals, the company pays for the fuel. **The Miner wins.**
      - title: By digestion
        aliases: [Beast wins, Miner dies]
        text: |
          **The Beast wins** when any bacterium reaches level {{ fatal_level }},
          or if it has {{ fatal_responses }} Immune Responses as a Miner’s turn ends. The Miner thus gets one last turn to collect every Crystal.
      - title: By the other exit
        aliases: [scoring]
        id: points
        summary: >-
          **Miner:** 1 a Crystal, 1 an upgrade. **Beast:** its Immune Responses’ points, and each bacterium’s by its level,
          less 1 for each Crystal card in hand. The Miner wins a tie.
        text: |
          Once the Beast has failed to refill its hand, the Miner takes one more turn. If neither has won by the end of it, count points.
          The higher score wins, and a tie goes to the Miner.

          - **The Miner** scores 1 for each Crystal and 1 for each upgraded action.
          - **The Beast** scores the points on its Immune Responses, and 0 to 2 for each bacterium, as its track shows.
            It loses 1 for each card in its hand that shows a Crystal.

          > [!EXAMPLE]
          > The Miner has 7 Crystals and 2 upgrades, for {{ miner_score(7, 2) }}. The Beast has 7 points of Immune Responses,
          > and bacteria at levels 3, 2, 2 and 1 add 4. Two Crystal cards in hand bring it down to {{ beast_score(7, 4, 2) }}. The Miner wins the tie.
        related: ["#draw", "#scoring-rulings"]

  - title: House rules
    summary: The details of the actions, of filling the Tract and of Mutations are ours, as are all the cards and this table.
    text: |
      We had only part of the published rules, and none of the cards. The rulings below are ours, and may differ from the real game.
      So are all the cards, their counts, and the names of the bacteria and Crystals. The Terminal cards and the level tracks stand in for the boards.
    sections:
      - title: The Miner’s actions
        id: action-rulings
        text: |
          - **Gaps** close at once: slide the cards toward the Miner before the next die is spent.
            A die cannot target an empty position, and an empty Tract does not attack.
          - **Stun** moves the target 1 or 2 places. Upgraded, it moves it any distance.
          - **Eliminate** must include the target. Upgraded, it may discard the target alone. Crystals and Tools on those cards are lost.
          - **Capture** discards the card, and needs a Crystal that you lack. A card taken for its Tool stays in front of you until used.
          - **Upgrade** takes a 1 or 2 for Stun, a 3 or 4 for Eliminate, and a 5 or 6 for Capture.
      - title: The Beast’s cards
        id: beast-rulings
        text: |
          - **Filling.** Add cards of your choice from your hand, one by one, at the far end of the Tract. If you have too few, add them all and play on.
          - **Prerequisites** are minimums, and matter only as you acquire the card. Energy cannot be saved for later.
          - **Immune Responses** take effect at once, and only once unless they say “From now on”. Turn up a new one for each that you take.
            If you take none, you may put one under its deck and replace it.
          - **Mutations** are used once each. When they are gone, skip that step.
            The Beast makes any choice that a Mutation offers.
      - title: Points for bacteria
        id: scoring-rulings
        text: "{{ table('infection') }}"

faq:
  - q: Can a die reach position {{ tract }}?
    a: No. Clear a nearer card first, and it slides into range. A Magnet or a Teleporter can fetch it too.
  - q: Does the Beast use up the Crystals in the Tract when it gains [[#energy|Energy]]?
    a: No. They stay where they are, and count again next turn if the Miner leaves them.
  - q: Can the Beast spend a card that shows a Tool?
    a: Yes. Only a Crystal stops a card from being played for Energy.
  - q: Does a Crystal that the Miner already owns still give Energy?
    a: Yes, and the Miner cannot Capture it. It is the Beast’s favourite kind.
  - q: Can the Beast just hold both cards of one Crystal?
    a: It can, and the jetpack stays cold. But they clog its hand, give no Energy, and cost 2 points at the end, so it needs Immune Responses to win on points.
  - q: Can the Miner use an upgrade in the turn that it is made?
    a: Yes, with any dice that are left.
  - q: What if [[Growl]] and [[Runny Gloop]] both apply?
    a: The Miner still rolls 2 dice.
  - q: What if paying for [[Gag Reflex]] empties the Beast’s hand?
    a: The swap waits until the Beast has drawn, later in the same turn. If its hand is empty even then, there is no swap.

glossary:
  Bacterium: One of four kinds of germ, called Spike, Coil, Gloop and Whip. Every Stomach card shows one.
  Level: How far a bacterium has infected the Miner, from 0 to {{ fatal_level }}.
  Position: A card’s place in the Tract, counted from the Miner.
  Run: Cards that lie next to one another in the Tract.
  Target: The card whose position matches the die being spent.
