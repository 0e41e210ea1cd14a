# Hungry Aliens, by A.G. Mountford: an unofficial deck.
# Try the checker: change a `count` or a `type` below, and run `cardgen check` on this folder.

title: Hungry Aliens
subtitle: Guard your dinner. Feed them someone else’s.
version: "1.0"
players: 2-4
credits:
  - "Hungry Aliens is a game by A.G. Mountford."
  - "This deck is unofficial. Its art and wording are its own, and its cards are stand-ins for the published ones."

color: "#3d2299"
icon: alien
fonts: {title: Lilita One}
template: front.html
css: cards.css
back: {template: back.html}

values:
  hand_size: 5
  full_hand: 7              # a house rule: with this many cards, you cannot draw for your turn

# The published rules name a few cards and list none, so all but the Rule cards are provisional.
types:
  rule: {label: Rule, color: "#241463", icon: book-open-variant, back: {text: Rules}}
  food: {label: Alien Food, color: "#ffc02e", icon: silverware-fork-knife, pile: food, provisional: true}
  defence: {label: Defence, color: "#0b66c2", icon: shield, pile: play, provisional: true}
  recon: {label: Recon, color: "#08794f", icon: radar, pile: play, provisional: true}
  attack: {label: Attack, color: "#6425c4", icon: sword-cross, pile: play, provisional: true}

piles:
  food: {label: Alien Food, back: {type: food, text: Alien Food}}
  play: {label: Play cards (the Stack)}

cards:
  - name: How to Play
    type: rule
    count: 2
    template: rules         # prints the `summary` of each rule below

  # One card for each combination.
  - name: "{{ taste }} {{ hue }} {{ course }}"
    type: food
    count: 1
    each:
      taste: [Sour, Sweet]
      hue: [Red, Blue]
      course: [Soup, Main, Dessert]
    image: "art/{{ taste | lower }}-{{ hue | lower }}-{{ course | lower }}.svg"

  - name: Invisibility Shield
    type: defence
    count: 4
    text: "**Cancel** an attack on you."
    flavor: Nothing to eat here. Move along.
    image: art/invisibility-shield.svg
  - name: Opportunist
    type: defence
    count: 2
    tags: [One use]
    text: "**Cancel** an attack on you, and take the Attack card into your hand. Destroy this card."
    flavor: Finders keepers.
    image: art/opportunist.svg
  - name: Mirror Platter
    type: defence
    count: 2
    text: "**Turn** an attack on you back. You are now the attacker, and its player the target. They cannot defend."
    flavor: Always polish the silver.
    image: art/mirror-platter.svg
  - name: Decoy Dinner
    type: defence
    count: 2
    text: "**Cancel** an Alien’s attack on you, then draw 2 cards."
    flavor: Cardboard, with a hint of glue.
    image: art/decoy-dinner.svg

  - name: Astral Glasses
    type: recon
    count: 3
    tags: [Free]
    text: "**Look** in secret at the top 3 cards of the Stack. Put them back on top, in any order."
    flavor: The future, in your prescription.
    image: art/astral-glasses.svg
  - name: Spy Drone
    type: recon
    count: 3
    tags: [Free]
    text: "**Look** at one rival’s hand."
    flavor: The hat is a disguise.
    image: art/spy-drone.svg
  - name: Recycle Bot
    type: recon
    count: 3
    text: "**Search** the Discard pile. Show and keep any 1 card but a Recycle Bot."
    flavor: Only slightly chewed.
    image: art/recycle-bot.svg
  - name: Supply Rocket
    type: recon
    count: 3
    text: "**Draw** 3 cards, then discard 1 card from your hand."
    flavor: Left with a neighbouring planet.
    image: art/supply-rocket.svg
  - name: Brain Probe
    type: recon
    count: 2
    text: "**Name** a card. Each rival who holds it must give you 1 copy."
    flavor: Try not to think of a Wormhole.
    image: art/brain-probe.svg

  # An Alien `eats` one taste, hue or course. They share a text: & names it, and * repeats it.
  - name: Red Alien
    type: attack
    count: 3
    eats: Red
    text: &eats "Eats 1 **{{ eats }}** food. Pick it from a rival’s table, and **Destroy** it."
    flavor: Likes it hot. Likes it now.
    image: art/red-alien.svg
  - name: Blue Alien
    type: attack
    count: 3
    eats: Blue
    text: *eats
    flavor: Three eyes, all bigger than its belly.
    image: art/blue-alien.svg
  - name: Sour Alien
    type: attack
    count: 3
    eats: Sour
    text: *eats
    flavor: This is its happy face.
    image: art/sour-alien.svg
  - name: Sweet Alien
    type: attack
    count: 3
    eats: Sweet
    text: *eats
    flavor: Do not be fooled. Do not pet.
    image: art/sweet-alien.svg
  - name: Soup Alien
    type: attack
    count: 2
    eats: Soup
    text: *eats
    flavor: Audible from three moons away.
    image: art/soup-alien.svg
  - name: Main Alien
    type: attack
    count: 2
    eats: Main
    text: *eats
    flavor: Brought its own napkin.
    image: art/main-alien.svg
  - name: Dessert Alien
    type: attack
    count: 2
    eats: Dessert
    text: *eats
    flavor: Has a second stomach. And a ninth.
    image: art/dessert-alien.svg
  - name: Bottomless Alien
    type: attack
    count: 1
    tags: [One use]
    text: "Eats **any** 1 food. Pick it from a rival’s table, and **Destroy** it. Destroy this card too."
    flavor: It ate the menu first.
    image: art/bottomless-alien.svg
  - name: Robber Drone
    type: attack
    count: 4
    text: "**Steal** any 1 food from a rival. It joins your own, face up."
    flavor: Contactless collection.
    image: art/robber-drone.svg
  - name: Sabotage Bot
    type: attack
    count: 3
    text: "A rival **discards** 2 cards, picked at random from their hand."
    flavor: Here to fix what was not broken.
    image: art/sabotage-bot.svg
  - name: Sticky Tentacle
    type: attack
    count: 3
    tags: [Free]
    text: "**Steal** 1 card at random from a rival’s hand."
    flavor: Nobody has met the other end.
    image: art/sticky-tentacle.svg
  - name: Dish Teleporter
    type: attack
    count: 2
    tags: [Free]
    text: "**Swap** 1 of your foods for 1 of a rival’s. You choose both."
    flavor: Most of it arrives.
    image: art/dish-teleporter.svg
  - name: Freeze Ray
    type: attack
    count: 2
    text: "A rival **misses** their next turn. Draw 1 card."
    flavor: Keeps collectors fresh for weeks.
    image: art/freeze-ray.svg
  - name: Wormhole
    type: attack
    count: 1
    tags: [One use]
    text: "**Swap** all of your food for all of a rival’s. Destroy this card."
    flavor: Mind the worm.
    image: art/wormhole.svg

fields:
  taste: {choices: [Sour, Sweet], required: [food], show: false}
  hue: {choices: [Red, Blue], required: [food], show: false}
  course: {choices: [Soup, Main, Dessert], required: [food], show: false}
  eats: {choices: [Sour, Sweet, Red, Blue, Soup, Main, Dessert], show: false}
  tags: {choices: [Free, One use]}

# The published figures.
composition:
  total: 72
  type: {rule: 2, food: 12, defence: 10, recon: 14, attack: 34}
  pile: {play: 58}

setup:
  - {deal: all, from: {type: food}, label: Alien Food, side: front}
  - {deal: hand_size, from: {pile: play}, label: Cards in hand}

checks:
  - for_each: {type: food}
    that: "copies(type='attack', eats=[card.taste, card.hue, card.course]) >= 1"
    why: Every food needs an Alien with a taste for it.
  - for_each: {type: food}
    that: "copies(taste=card.taste, hue=card.hue, course=card.course) == 1"
    why: No two foods are alike.
  - that: "copies(type='defence', tags='Free') == 0"
    why: Free cards are played in your own turn, and Defence cards never are.
  - that: hand_size < full_hand and players * full_hand < copies(pile='play')
    why: Everyone may draw on their first turn, and full hands must leave cards to draw.

figures:
  card:
    anatomy: Sticky Tentacle
    legend:
      icon: "**Sign.** It shows the type. On an Alien, it shows what that Alien eats."
      type: Attack, Defence or Recon.
      tags: "**Tab.** Some cards are [[#free|Free]], and some are [[#destroyed|One use]]."
      text: What happens when you play it.
      flavor: It has no effect.
  turn:
    rows:
      - [{card: Spy Drone, label: "Free: you see no Defence"},
         arrow,
         {card: Red Alien, label: Your one card},
         arrow,
         {stack: [Sweet Blue Main, Sour Red Soup], label: It eats your rival’s soup}]

# `summary` goes on the Rule cards and the rule sheet; `text` goes in the rulebook.
rules:
  - title: Goal
    summary: Be the last with any food. Lose all yours, and you are out at once.
    text: |
      You have combed a dozen universes for the rarest dishes there are, and your small ship smells wonderful.
      The Aliens have noticed. So have the other collectors.

      Steal your rivals’ food, or set the Aliens on it. **The last collector with any Alien Food wins.**

      > [!IMPORTANT]
      > The moment that your last food is gone, you are out of the game.

  - title: Setup
    summary: >-
      Deal all the food out evenly, face up. Deal {{ hand_size }} play cards each, as hidden hands.
      The rest are the face-down Stack. Pick at random who starts.
    text: |
      1. Put the {{ copies(type='rule') }} Rule cards where everyone can reach one. Each holds the whole game in brief.
      2. Shuffle the {{ copies(type='food') }} [[#food|Alien Food]] cards and share them all out evenly.
         Lay yours in front of you. Food stays **face up** all game.
      3. Shuffle the {{ copies(pile='play') }} play cards and deal **{{ hand_size }}** to each player.
         Look at your hand whenever you like, but let nobody else see it.
      4. Set the other play cards face down in the centre. This is the [[Stack]]. Leave room beside it for the [[Discard pile]].
      5. Pick the first player at random.

      ![[setup:3|The table for 3 players, with the Stack in the middle]]

  - title: Your turn
    summary: >-
      Play any number of Free cards. Then **draw 1** card or **play 1**, which ends your turn.
      Do what a played card says, then discard it face up. Go clockwise.
    text: |
      Turns go clockwise. Start yours with as many [[#free|Free cards]] as you like, or none. Then do **one** of these, which ends your turn:

      - **Draw** the top card of the Stack.
      - **Play** an Attack or Recon card that is not Free. Do what it says straight away, then put it face up on the Discard pile.

      By a house rule, you cannot choose to draw while you have {{ full_hand }} or more cards in hand.

      ![[figure:turn|A turn: one Free card, and then an attack.]]
    related: ["#attack", "#recon", "#house-rules"]
    sections:
      - title: Free cards
        id: free
        text: |
          A card with the {lightning-bolt} **Free** tab does not use up your turn. Play it before you draw or play your one card, never after.

          > [!EXAMPLE]
          > You play [[Spy Drone]] and see two shields in a rival’s hand. You play [[Astral Glasses]] and move a [[Robber Drone]]
          > to the top of the Stack. Both were Free, so you still draw it. You could have played a card instead, but not both.
      - title: Destroyed cards
        id: destroyed
        summary: Eaten food and spent One use cards are gone until the next game.
        text: |
          To **Destroy** a card, put it back in the box. Nothing returns it before the next game.

          Eaten food is Destroyed. So is a card with the {bomb} **One use** tab, such as [[Wormhole]]: that is the price of playing it.

  - title: The cards
    text: "![[figure:card]]"
    sections:
      - title: Alien Food
        id: food
        text: |
          These {{ copies(type='food') }} dishes are what you must protect. Each has a taste, a colour and a course, and no two are alike.

          ![[Sour Red Soup]] ![[Sweet Blue Main]] ![[Sweet Red Dessert]]
      - title: Attack
        id: attack
        summary: Aim at one rival. An Alien eats 1 food that shows its sign.
        text: |
          The {{ copies(type='attack') }} Attack cards take food and cards from your rivals.
          Most Aliens are fussy: each eats a single food that shows the sign in its corner.

          ![[Red Alien]] ![[Robber Drone]] ![[Wormhole]]

          > [!EXAMPLE]
          > A rival has [[Sour Red Soup]] and [[Sweet Blue Main]]. Your [[Red Alien]] can eat only the soup, and your [[Sweet Alien]]
          > only the main. Your [[Dessert Alien]] must look elsewhere.
      - title: Defence
        id: defence
        summary: Play only out of turn, against an attack aimed at you.
        text: |
          The {{ copies(type='defence') }} Defence cards are never played in your own turn.
          Play one in answer to an Attack card that is aimed at **you**. You cannot defend anyone else.

          ![[Invisibility Shield]] ![[Opportunist]] ![[Mirror Platter]]
      - title: Recon
        id: recon
        summary: No Defence can stop it.
        text: |
          The {{ copies(type='recon') }} Recon cards spy on your rivals and find the cards you need. **No Defence card stops them.**

          ![[Astral Glasses]] ![[Spy Drone]] ![[Recycle Bot]]

  - title: House rules
    summary: >-
      One Defence per attack. Empty Stack: shuffle the discards.
      With {{ full_hand }} or more cards, you cannot draw for your turn. When out, discard your hand.
    text: |
      The published rules leave these points open. The rulings are ours, as are the wording and the count of each play card, and the list of foods.

      - **Aiming.** An attack is aimed at one rival. Say who, and which food, before they decide whether to defend.
      - **Wasting a card.** You may play an Attack or Recon card that can do nothing, such as an Alien with no food to eat. It is spent as usual.
      - **Defending.** One Defence card may answer each attack. It costs you no turn.
        A cancelled attack does nothing at all, but it still counts as played: a One use card is Destroyed. A Free card stays Free.
      - **An empty Stack.** When you need more cards than the Stack has, shuffle the Discard pile and put it underneath.
      - **A full hand.** With **{{ full_hand }}** or more cards in hand, after any Free cards, you cannot draw for your turn, so you must play.
        If you hold only Defence cards, discard one as your turn. A card’s effect may still take you past {{ full_hand }}.
      - **Too few cards.** If a card asks for more cards than there are, use as many as there are.
      - **Going out.** Put your hand on the Discard pile.

faq:
  - q: Can I defend against [[Wormhole]]?
    a: Yes, it is an attack. Once played it is Destroyed, whatever the answer, so even [[Opportunist]] cannot keep it. [[Mirror Platter]] is no help, since the swap is the same both ways.
  - q: What if [[Mirror Platter]] turns an Alien on a player who has nothing that it eats?
    a: It goes hungry, and nobody loses any food.
  - q: Does [[Decoy Dinner]] stop a [[Robber Drone]]?
    a: No. It fools only cards with Alien in their name.
  - q: Can I defend after a [[Freeze Ray]] hits me?
    a: Yes. You miss only your turn, Free cards included. A second ray before then adds nothing.
  - q: Do I go out in the middle of a swap?
    a: No. The foods change hands at the same moment.
  - q: Who is the target when [[Mirror Platter]] reflects an attack?
    a: The player who attacked. The defender makes every choice and gets every gain, such as the stolen food or the card that [[Freeze Ray]] draws.
  - q: May I play a card that can do nothing?
    a: Yes, if it is an Attack or Recon card. It is discarded or Destroyed as usual, and ends your turn unless it is Free.
  - q: May I draw a card that I saw with [[Astral Glasses]]?
    a: Yes. The glasses are Free, so put the card on top and draw it for your turn. If the Stack has fewer than 3 cards, first shuffle the discards under it.

glossary:
  Collector: A player.
  Discard pile: The played cards, face up beside the Stack.
  Play card: An Attack, Defence or Recon card.
  Rival: Any other player who is still in the game.
  Stack: The face-down play cards that everyone draws from.
