# Hungry Hungry Hipsters, by Doomed Legion Games: an unofficial deck.
# Its cards are the rows of two spreadsheets, food.csv and hipster.csv. This file holds the rest.

title: Hungry Hungry Hipsters
subtitle: You probably haven't tasted it
version: "1.0"
players: 3-8
credits:
  - "Hungry Hungry Hipsters is a game by Doomed Legion Games."
  - "This deck is unofficial. It follows the published rules, with art, wording and card counts of its own."

color: "#1f6f6b"
icon: mascot
icons: {mascot: art/mascot.svg}
fonts: {title: Oleo Script, body: Zilla Slab}
css: cards.css
rulebook: {css: rules.css, web_css: rules.css, omit: [setup]}   # the set-up picture has the counts

values:
  hand_size: 4
  too_ironic: 3             # this many Ironically cards on one modifier destroy the food
  pairing_bonus: 2
  garnish: 2                # a house rule: the modifiers that a food needs before its own number counts

types:
  food: {label: Food}
  plus: {label: Plus modifier, color: "#1f7a72"}
  minus: {label: Minus modifier, color: "#b5402c"}
  irony: {label: Irony, color: "#7a4a8c"}
  reaction: {label: Reaction, color: "#d99a1c"}
  action: {label: Action, color: "#33527d"}

piles:
  food: {label: Food, back: {template: back.html, color: "#e3a72f"}}
  hipster: {label: Hipster, back: {template: back.html, color: "#1f6f6b"}}

# A field beside `from` is a default for every row. No counts are published, so all the cards are provisional.
cards:
  - from: {file: food.csv, images: art}
    type: food
    pile: food
    count: 3
    text: "**+{{ pairing_bonus }}** with **{{ pairing }}**"
    template: food.html
    provisional: true
  - from: hipster.csv
    pile: hipster
    template: hipster.html
    provisional: true

fields:
  value: {type: integer, required: [food, plus, minus]}
  pairing: {required: [food], unique: true}
  portrait: {unique: true, show: false}     # words that portrait.html draws, such as "beanie beard grin"

composition:
  total: 144
  pile: {food: 36, hipster: 108}

setup:
  - {deal: hand_size, from: {pile: hipster}, label: Hipster cards in each hand}
  - {deal: 1, from: {pile: food}, label: Active food for each player, side: front}

tables:
  ending:
    columns: [players, foods]
    headings: [Players, Foods to eat]
    rows: [[3-4, 6], [5-6, 5], [7-8, 4]]

formulas:
  # `cards` counts the stack with the most modifiers, its food included.
  score: {args: [stacks, cards], is: (stacks | sum) + cards}

checks:
  - that: copies(pile='food') > players * lookup('ending', players)
    why: The food must last when everyone is one meal from the end, with a food in front of them, and one more is drawn.
  - that: copies(name='Ironically') >= too_ironic
    why: It must be possible for a food to implode.
  - that: total('value', name='Donut') == 0 and copies(name='Lactose-Free', value=2) > 0
    why: These two values are published.
  - that: copies(name='Oat Latte', value=2, pairing='Lactose-Free') > 0
    why: The scoring example rests on this food.
  - {for_each: {type: plus}, that: value > 0, why: The corner's shape and its sign must agree.}
  - {for_each: {type: minus}, that: value < 0, why: The corner's shape and its sign must agree.}
  - for_each: {type: food}
    that: copies(name=pairing) > 0
    why: A food must pair with a card that is in the deck.
  - that: garnish >= 2 and garnish < hand_size
    why: With fewer, eating as fast as possible wins. With more, one hand could not dress a food.

figures:
  modifier:
    anatomy: Organic
    legend:
      value: "**Signed number.** The points that it adds to a food, or takes away."
      name: A food may name it as its pairing.
      text: Do this as you play the card.
      flavor: It has no effect.
  food:
    anatomy: Oat Latte
    legend:
      value: "**The food’s own number.** It counts once the food has {{ garnish }} modifiers."
      text: "**Pairing.** {{ pairing_bonus }} more points if this card is in the stack."
  irony:
    rows:
      - [{stack: [Donut, Mainstream], label: "−3"},
         arrow,
         {stack: [Donut, Mainstream, Ironically], label: "+3"}]
  meal:
    rows:
      - [{card: Oat Latte, label: "2, and {{ pairing_bonus }} for the pairing"},
         {card: Lactose-Free, label: "+2"},
         {card: Served in a Jar, label: "+1"},
         {text: "= 7"}]
      - [{card: Donut, label: "0"},
         {stack: [Microwaved, Mainstream, Organic], label: "−1 −3 +1"},
         {text: "= −3"}]

rules:
  - title: Goal
    summary: Talk up your food, run down everyone else's, and eat at the right moment. The most points win.
    text: |
      It is brunch, and it is a contest. Talk up your own food, run down everyone else's, and eat before they ruin yours.
      When someone has eaten enough, the player with the most points wins.

  - title: Setup
    summary: >-
      Shuffle each pile. Everyone takes {{ hand_size }} Hipster cards, and lays 1 Food face up.
      The most needless glasses go first, and play runs **counter-clockwise**.
    text: |
      1. Shuffle the {{ copies(pile='food') }} Food cards and the {{ copies(pile='hipster') }} Hipster cards into two face-down piles.
      2. Everyone draws a hand of **{{ hand_size }} Hipster cards**.
      3. Everyone lays **one Food** face up before them. This is their [[Active food|active food]].

      Whoever wears glasses with the least need of them starts. Turns go **counter-clockwise**, since everybody does clockwise.

      ![[setup]]

  - title: Your turn
    summary: |
      Do one of these. With an empty hand, you must eat.

      - **Play a card**, and do what it says. A modifier goes on anyone's active food. Do not draw.
      - **Eat.** Set your food aside, with its modifiers hidden under it. Take a new food, discard what you like,
        and draw up to {{ hand_size }}.
    text: |
      Either **play a card** or **eat**, never both.

      > [!IMPORTANT]
      > If your hand is empty as your turn begins, you must eat.
    sections:
      - title: Play a card
        related: [Irony, Reactions]
        text: |
          Play one card from your hand, and do what it says. You do not draw to replace it.

          A card with a signed number in its corners is a **modifier**. Attach it to any active food, yours or a rival's.
          Plus cards mostly suit your own, and minus cards a rival's, but the choice is free.

          ![[figure:modifier]]
      - title: Eat
        aliases: [refill hand, draw cards]
        text: |
          1. Gather your food and its attached cards into a [[Stack|stack]], with the food face up on top and the rest hidden.
             Keep it for scoring. Turned sideways, it will not be taken for an active food.
          2. Draw a new food, and lay it face up.
          3. Discard any cards that you like from your hand, then draw until you hold {{ hand_size }}.

          Nobody may look under an eaten food before the game ends, not even its owner.
          Keep a discard pile for each of the two piles, and shuffle it to make a new pile when that one runs out.

  - title: Losing your food
    summary: If your active food is stolen or removed, take a new one at once, and draw up to {{ hand_size }} cards.
    related: ["That looks so delicious…", Health Inspector]
    text: |
      If your active food is stolen or removed, do not wait for your turn.
      Lay out a new food at once, and fill your hand to {{ hand_size }} cards.

  - title: Irony
    summary: >-
      **Ironically** reverses one modifier's value. A second turns it back. A third on that modifier destroys the food,
      with all its cards.
    related: [Losing your food, Irony in detail]
    text: |
      Play [[Ironically]] on a modifier to reverse that card's value. The other cards on the food stay as they are.
      A second Ironically on the same modifier turns it back.

      A **third** is more irony than any meal can bear, and the food implodes. Discard it with everything attached.

      > [!EXAMPLE]
      > A rival puts [[Mainstream]] on your Donut: −3. You enjoy it Ironically: +3. They add another Ironically: −3 again.
      > One more, and there is no Donut.
      >
      > ![[figure:irony]]

  - title: Reactions
    aliases: [counter, block, interrupt]
    summary: Play a reaction on a rival's turn, to cancel the card just played. Discard both. You keep your own turn.
    related: [How Quaint, "I'm Allergic"]
    text: |
      You play a reaction on a rival's turn, in answer to their card. It cancels that card, and both are discarded.
      Reacting costs you no turn: on your next, you play or eat as usual.
      [[How Quaint]] may also be played in your own turn, in answer to a rival's reaction.

  - title: End of the game
    summary: |
      The game ends when one player has eaten enough. Uneaten food is discarded.

      {{ table('ending') }}
    text: |
      The game ends as soon as one player has eaten this many foods. Everyone discards their uneaten food.

      {{ table('ending') }}

  - title: Scoring
    summary: >-
      Add up your eaten foods and their modifiers. Your stack with the most modifiers also earns 1 point a card,
      counting the food. A tie goes to the best single food.
    related: [Foods and pairings]
    text: |
      1. Read out each food that you ate, with its modifiers, and add up their values.
         By a house rule, a food’s own number counts only if it has {{ garnish }} or more modifiers, and its [[pairing]] adds {{ pairing_bonus }}.
      2. Find your stack with the most modifiers. It earns a **bonus** of 1 point for each card in it, the food included.
         This is some comfort if your friends have buried a meal in minus cards.

      The highest total wins. Among tied players, the one whose best food is worth most wins.

      > [!EXAMPLE]
      > Your Oat Latte (2) has [[Lactose-Free]] (+2), which is its pairing (+{{ pairing_bonus }}), and [[Served in a Jar]] (+1): 7 points.
      > Your Donut (0) has [[Microwaved]] (−1), [[Mainstream]] (−3) and [[Organic]] (+1): −3 points.
      > The Donut has more modifiers, so its 4 cards are your bonus. You score **{{ score([7, -3], 4) }}**.
      >
      > ![[figure:meal]]

  - title: House rules
    summary: >-
      A food scores its own number if it has {{ garnish }} or more modifiers, and +{{ pairing_bonus }} if the card that it names is in its stack.
      If no Hipster cards are left to draw, go without.
    text: |
      The published rules name a few cards and count none. The other cards, all the counts, most of the values and these rulings are ours.
    sections:
      - title: Foods and pairings
        text: |
          A food scores the number in its corner only if it has **{{ garnish }} or more modifiers**, plus or minus: nobody is impressed by a plain meal.
          Its modifiers score either way. It also names a **pairing**, and scores {{ pairing_bonus }} more if that card is in its stack,
          however many copies there are.

          ![[figure:food]]
      - title: Card text
        text: |
          A card speaks to whoever plays it. Drawing, discarding, moving and playing again happen once, as it is played;
          any other text holds while it is attached. Discard an action after use.
          [[Good Review]] and [[Food Poisoning]] go on eaten foods only, and stay in sight.
          How Quaint may cancel a reaction, and the first card then stands. A card that stays cancelled has still used its player's turn.
          With [[That looks so delicious…]] you eat the stolen food, and your own active food stays as it is.
      - title: Irony in detail
        text: |
          Irony reverses the number in the corner, and nothing else: text and pairings still apply.
          An Ironically goes wherever its modifier goes, and counts as a modifier for the bonus and for the food’s own number.
          For anything else, such as [[Send It Back]] or [[Your Dad Likes It]], it is not a modifier.
          An eaten food that implodes no longer counts as eaten, and its owner draws nothing for it.
      - title: Loose ends
        text: |
          If the Hipster pile and its discards are both empty, draw what there is and play on.
          Only one of your stacks earns the bonus, even if two tie for it.
          The tie-break compares single stacks, each with its modifiers and pairing but without the bonus.
          Players who are still level after the tie-break share the win.

faq:
  - q: Does [[Ironically]] work on [[Food Poisoning]]?
    a: It does. Some meals are so bad for your image that losing them is a gain.
  - q: May I play [[Ironically]] on a modifier under an eaten food?
    a: No, the food must be active. [[Good Review]] and [[Food Poisoning]] are the only two that irony can reach after the meal.
  - q: At what moment may I play [[How Quaint]]?
    a: >-
      On anyone's turn, until the game ends, but only within a few seconds of the card that it cancels and discards.
      Once play has moved on, it is too late.
  - q: Does [[Cage-free]] set off [[Freegan]]?
    a: >-
      Yes, and so does any other card with the word “free” in its name. Freegan earns its +2 once, however many there are,
      and only if it is still attached to the eaten food when the game ends.
  - q: After [[That looks so delicious…]] I draw no cards. Is my hand smaller for good?
    a: >-
      No. You only miss the refill that eating usually brings. Your victim takes a new food and fills their hand,
      and you fill yours to {{ hand_size }} as ever when you next eat your own food.
  # The five questions above are published. These rulings are ours.
  - q: Does [[Plastic Straw]] stop me from eating for as long as it is attached?
    a: "*House rule:* no, only on your next turn. You may eat even then if you have no card that you can play."
  - q: What does [[Chain Restaurant]] make me discard?
    a: "*House rule:* one card of your choice from your hand, once, as it is played. With an empty hand you lose nothing."
  - q: Do two [[Freegan]] cards set each other off?
    a: "*House rule:* no. Only [[Cage-free]], [[Lactose-Free]] and [[Flavor-Free]] do, and then each Freegan earns its +2. Irony never reverses that +2."
  - q: May I play [[Ironically]] on a food itself, or out of turn?
    a: "*House rule:* neither. It is your card for the turn, and it needs a modifier that is in sight: any on an active food, or a Good Review or Food Poisoning on an eaten one."
  - q: Which cards can [[I'm Allergic]] cancel?
    a: >-
      *House rule:* any that a rival plays on your active food or on one of its modifiers. That includes [[Ironically]], and an action that would steal, trade
      or discard it. It cannot protect an eaten food, or stop a modifier that [[Deconstructed]] moves there.

glossary:
  Active food: The face-up food that you have not eaten yet. You always have exactly one.
  Modifier: A Hipster card with a signed number in its corners. It attaches to a food, and changes its value.
  Pairing: The Hipster card that a food names. Together they are worth {{ pairing_bonus }} more.
  Stack: A food with all the cards attached to it.
