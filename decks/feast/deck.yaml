# Feast, by n0tr3sp0ns1bl3: an unofficial deck.
# Try the checker: give two Characters the same `value`, and run `cardgen check` on this folder.

title: Feast
subtitle: The kitchen is closed. You are the menu.
version: "1.0"
players: 2+
credits:
  - "An unofficial deck for the game by n0tr3sp0ns1bl3 (Dvorak wiki, 2008), which was inspired by the horror film Feast."
  - "No cards were published, so these are our own, as are the art and the wording."

color: "#8b0f14"
icon: art/monster.svg
fonts: {title: Alfa Slab One, body: Zilla Slab}
template: front.yaml
back: {template: back.yaml}

values:
  starting_characters: 2
  crowd: 8                  # Characters who start in the Bar
  starting_cards: 4
  hand_limit: 8
  fists: 1
  companions: 2
  cards_a_head: 2           # drawn for each member of an Expedition
  # These three are house rules.
  reshuffles: 3
  hunger: 3                 # added to every Attack Value by each reshuffle
  lone_turns: 3

# The five colours, and what each corner number means, are the published ones.
types:
  character:
    <<: &dealt {pile: main, image: "art/{{ id }}.svg", provisional: true}   # shared by the five types
    label: Character
    color: "#14246e"
    icon: account
    value_label: Entry Number
  attack: {<<: *dealt, label: Attack!, color: "#8fd41f", icon: paw, value_label: Attack Value}
  weapon: {<<: *dealt, label: Weapon, color: "#a6d8f0", icon: axe, value_label: Defense Value}
  event: {<<: *dealt, label: Event, color: "#8b0f14", icon: lightning-bolt}
  escape: {<<: *dealt, label: Escape, color: "#ff6700", icon: exit-run, value_label: Escape Value}
  token: {label: Hero token, color: "#f2b632", size: 45x45mm, shape: round, template: token.yaml, back: none, provisional: true}

piles:
  main: {label: Main pile}

cards:
  # Characters, in the order that they came through the door.
  - name: Bar Owner
    type: character
    value: 1
    advantage: Your hand limit is {{ hand_limit + 2 }}.
    drawback: You can escape only in a turn when you have won a fight.
  - name: Bartender
    type: character
    value: 2
    advantage: Once a turn, swap a card in hand for a discarded Weapon.
    drawback: Take 1 companion at most.
  - name: Cook
    type: character
    value: 3
    advantage: Each Blade gives you 2 more Defense.
    drawback: Each Gun gives you 1 less.
  - name: Waitress
    type: character
    value: 4
    advantage: Take up to {{ companions + 1 }} companions.
    drawback: A Large Weapon gives you 2 less Defense.
  - name: Dishwasher
    type: character
    value: 5
    advantage: As your turn starts, peek at the top 2 cards of the main pile.
    drawback: Your hand limit is {{ hand_limit - 2 }}.
  - name: Old Regular
    type: character
    value: 6
    advantage: You win tied fights.
    drawback: Draw 2 cards at most in each Exploration.
  - name: Town Jackass
    type: character
    value: 7
    advantage: Your Sacrifice rolls never fail.
    drawback: Each Event that a rival plays in your fight adds 1 to the Attack.
  - name: Grandma
    type: character
    value: 8
    advantage: Rivals play Events in your fights only if you let them.
    drawback: You cannot hold a Large Weapon.
  - name: Pool Shark
    type: character
    value: 9
    advantage: Once a turn, redo one of your die rolls.
    drawback: You have 1 less Defense on an Expedition.
  - name: Singer
    type: character
    value: 10
    advantage: When you win a fight, take a random card from a rival’s hand.
    drawback: Attacks on you are 1 stronger.
  - name: Trucker
    type: character
    value: 11
    advantage: Your Escape by Vehicle is worth 2 more.
    drawback: Show every card you draw.
  - name: Mechanic
    type: character
    value: 12
    advantage: Each Blunt Weapon gives you 1 more Defense.
    drawback: You cannot Sacrifice anyone.
  - name: Biker
    type: character
    value: 13
    advantage: Your bare fists have a Defense Value of 4.
    drawback: Hold 1 Weapon at most.
  - name: Salesman
    type: character
    value: 14
    advantage: Once a turn, take a random card from a rival’s hand, then give them any card.
    drawback: You have 1 less Defense.
  - name: Nurse
    type: character
    value: 15
    advantage: When you lose a fight, you may discard 3 cards to ignore the result.
    drawback: Guns give you no Defense.
  - name: Preacher
    type: character
    value: 16
    advantage: Add 1 to your Inner Hero rolls.
    drawback: Blades give you no Defense.
  - name: Prom Queen
    type: character
    value: 17
    advantage: Your Escape is worth 1 more.
    drawback: You have 1 less Defense in each Exploration.
  - name: Hitchhiker
    type: character
    value: 18
    advantage: You may end an Expedition between any two cards.
    drawback: You cannot escape by Vehicle.
  - name: Sheriff
    type: character
    value: 19
    advantage: Each Gun gives you 2 more Defense.
    drawback: You must draw at least 1 card in Exploration, every turn.
  - name: Marine
    type: character
    value: 20
    advantage: You have 2 more Defense.
    drawback: Your Escape is worth 1 less.

  - name: Claws at the Door
    type: attack
    count: 2
    value: 2
    lose: Discard 2 cards from your hand.
    flavor: It is not asking to use the phone.
  - name: The Runt
    type: attack
    count: 3
    value: 3
    lose: Discard 1 Weapon that you hold. If you hold none, **you die**.
    flavor: Teething.
  - name: Slime Spitter
    type: attack
    count: 3
    value: 4
    text: Blades give no Defense.
    lose: Discard 3 random cards from your hand.
  - name: At the Window
    type: attack
    count: 3
    value: 4
    lose: Discard any 2 Characters from the Bar. If it has fewer, **you die** instead.
  - name: Under the Floor
    type: attack
    count: 3
    value: 5
    lose: "**You die.**"
    flavor: That board always did creak.
  - name: In the Rafters
    type: attack
    count: 2
    value: 5
    text: This Attack is 2 stronger on an Expedition.
    lose: "**You die.**"
  - name: Eyes in the Dark
    type: attack
    count: 2
    value: 6
    lose: Every player inside discards 1 card from their hand. Your turn ends.
  - name: The Long Arm
    type: attack
    count: 2
    value: 6
    lose: Discard every Weapon you hold.
    flavor: It only wants to borrow that.
  - name: The Mother
    type: attack
    count: 2
    value: 7
    lose: "**You die.** Discard your companions too."
    flavor: She has mouths to feed.
  - name: The Old One
    type: attack
    value: 9
    text: If you win, take the Hero token.
    lose: "**You die.**"
    flavor: It was here before the road.
  - name: All Four at Once
    type: attack
    value: 11
    lose: "**You die.** Each rival inside discards 1 Weapon that they hold."
    flavor: Table for four.

  - name: Flashlight
    type: weapon
    count: 2
    value: 1
    tags: [Blunt]
    text: Once in each Exploration, peek at the next card before you decide whether to draw it.
  - name: Broken Bottle
    type: weapon
    count: 3
    value: 2
    tags: [Blade]
    text: You may throw it to make it 4 Defense for one fight. Then discard it.
    flavor: No deposit, no return.
  - name: Pool Cue
    type: weapon
    count: 2
    value: 2
    tags: [Blunt]
    text: It gives 1 more Defense in Exploration.
    flavor: Ugly thing, corner pocket.
  - name: Frying Pan
    type: weapon
    count: 2
    value: 2
    tags: [Blunt]
    text: When you lose to an Attack of 5 or less, you may discard this to ignore the result.
  - name: Cleaver
    type: weapon
    count: 2
    value: 3
    tags: [Blade]
    text: It gives 1 more Defense while your other Weapon is a Blade.
    flavor: Two can play at dinner.
  - name: Baseball Bat
    type: weapon
    count: 2
    value: 3
    tags: [Blunt]
    text: It gives 1 more Defense to the Hero.
    flavor: Kept for settling tabs.
  - name: Revolver
    type: weapon
    count: 2
    value: 4
    tags: [Gun]
    text: Roll after each fight. On 1 or 2 it is empty, and you discard it.
    flavor: Was that five shots, or six?
  - name: Firebomb
    type: weapon
    count: 2
    value: 5
    text: Discard it after your next fight.
    flavor: The house special.
  - name: Bar Stool
    type: weapon
    count: 2
    value: 5
    tags: [Large, Blunt]
    text: Events cannot lower your Defense or make you drop this.
    flavor: Have a seat.
  - name: Fire Axe
    type: weapon
    value: 6
    tags: [Large, Blade]
    text: You win tied fights.
    flavor: This counts as an emergency.
  - name: Shotgun
    type: weapon
    value: 7
    tags: [Large, Gun]
    text: It gives 3 less Defense after your first fight of the turn.
    flavor: Slow to reload.
  - name: Chainsaw
    type: weapon
    value: 9
    tags: [Large, Blade]
    text: Roll as each fight starts. On 1 or 2 it stalls, and you use bare fists.
    flavor: Come on. Come on. Come *on*.

  - name: Lights Out
    type: event
    count: 3
    timing: Any fight
    text: The fighter has 2 less Defense.
    flavor: Who is holding my hand?
  - name: Slippery Floor
    type: event
    count: 2
    timing: Any fight
    text: The fighter drops 1 Weapon of your choice into the Bar.
  - name: Full Moon
    type: event
    count: 2
    timing: Any fight
    text: Roll the die, and add it to the Attack Value.
  - name: Liquid Courage
    type: event
    count: 3
    timing: Any fight
    text: The fighter has 3 more Defense.
    flavor: On the house.
  - name: Barricade
    type: event
    count: 2
    timing: Your fight
    text: Halve the Attack Value, rounding down.
    flavor: Pass me the other table.
  - name: Only the Cat
    type: event
    count: 2
    timing: Your fight
    text: Discard an Attack of 5 or less. There was no fight, so you may go on drawing.
  - name: First Aid
    type: event
    count: 2
    timing: Any death
    text: The player lives, but drops their Weapons into the Bar. Their turn ends.
  - name: Wrong Key
    type: event
    count: 2
    timing: Any escape
    text: A player who has met the needs of an Escape rolls. On 1 to 3 it fails after all.
  - name: Rousing Speech
    type: event
    count: 2
    timing: Your turn
    text: Take the Hero token.
    flavor: Nobody else dies tonight! Probably!
  - name: Sticky Fingers
    type: event
    count: 2
    timing: Your turn
    text: Look at the hand of a rival inside, and take 1 card.
    flavor: They won’t be needing it.
  - name: Lost and Found
    type: event
    timing: Your turn
    text: Take a Character, Weapon or Escape from the discard pile into your hand.

  - name: Walk-in Freezer
    type: escape
    value: 1
    needs: Discard 4 cards from your hand.
    flavor: Someone will come. By spring.
  - name: Toilet Window
    type: escape
    count: 2
    value: 2
    needs: Hold no Weapon, and roll 5 or more.
    flavor: Leave your dignity. It won’t fit.
  - name: Cellar Tunnel
    type: escape
    value: 3
    needs: Discard 1 Weapon that you hold, and 5 cards from your hand.
  - name: Beer Truck
    type: escape
    value: 4
    tags: [Vehicle]
    needs: Win a fight this turn, and discard 3 Characters from the Bar. They ride in the back.
  - name: Motorcycle
    type: escape
    value: 5
    tags: [Vehicle]
    needs: Discard 3 Events from your hand, and roll 4 or more.
    flavor: Still warm. So is the helmet.
  - name: Squad Car
    type: escape
    value: 6
    tags: [Vehicle]
    needs: Hold a Gun, and win a fight this turn.
    flavor: Backup is you.
  - name: The Front Door
    type: escape
    value: 7
    needs: Win a fight this turn, still have 7 or more Defense, and roll 4 or more.
  - name: Burn It Down
    type: escape
    value: 8
    needs: Win a fight this turn. From your hand, discard a Firebomb and 3 other cards. Roll 5 or more.
  - name: Into the Sunrise
    type: escape
    value: 9
    needs: Be the Hero, and win 3 fights this turn.
    flavor: Roll the credits.

pieces:
  - name: Hero
    id: hero-token
    type: token

fields:
  value: {type: integer, range: 1-20, required: [character, attack, weapon, escape]}
  advantage: {required: [character]}
  drawback: {required: [character]}
  lose: {required: [attack], label: If you lose}
  needs: {required: [escape]}
  timing: {required: [event], choices: [Your turn, Your fight, Any fight, Any death, Any escape]}
  tags: {choices: [Large, Blade, Blunt, Gun, Vehicle]}

composition:
  total: 99
  type: {character: 20, attack: 24, weapon: 22, event: 23, escape: 10}
  pile: {main: 99}

setup:
  - {deal: 1, from: {type: character}, label: Character face up, side: front}
  - {deal: starting_characters - 1, from: {type: character}, label: Character in hand}
  - {place: crowd, from: {type: character}, label: Characters in the Bar}
  - {deal: starting_cards, from: "pile == 'main' and type != 'attack'", label: More cards in hand}
  - {place: 1, pieces: {type: token}, label: "Hero token: give it out in step 3"}

tables:
  rolls:
    columns: [roll, anyone, hero]
    headings: [Roll at least, Anyone else, The Hero]
    rows:
      - [Inner Hero, 6, 4]
      - [Sacrifice, 3, 2]

formulas:
  expedition: {args: [followers], is: cards_a_head * (followers + 1)}
  most_players: {is: "(copies(type='character') - crowd) // starting_characters"}

checks:
  - that: distinct('value', type='character') == copies(type='character')
    why: Entry Numbers must all differ, or two players could both claim the Hero token.
  - for_each: {type: event}
    that: card.value is none
    why: Events have no corner number.
  - for_each: {type: attack}
    that: card.value > fists
    why: No monster should fall to bare fists alone.
  - that: starting_characters - 1 + starting_cards == 5
    why: Everyone starts with five cards in hand.
  - that: expedition(companions) == 6
    why: A full party of three draws six cards.
  - that: copies(type='escape') >= most_players
    why: At a full table, there is a way out for everyone.
  - that: total('value', name='Cleaver') / copies(name='Cleaver') + total('value', name='Pool Cue') / copies(name='Pool Cue') == 5
    why: The fight in the rulebook starts from a Defense of 5.
  - for_each: {type: escape}
    that: "not ('Win a fight' in card.needs and 'Firebomb that you hold' in card.needs)"
    why: A fight uses up a Firebomb that you hold, so no Escape can ask for both.
  - that: copies(name='Firebomb') > 0
    why: Burn It Down needs one.

figures:
  card:
    anatomy: Marine
    legend:
      name: Who or what it is.
      value: "**Corner number.** Its meaning depends on the type, and is printed below the name."
      type: The colour of the card tells it too.
      advantage: What a Character does for you.
      drawback: What it costs you. Both apply at all times.
  fight:
    rows:
      - [{stack: [Cleaver, Pool Cue], label: "You: 3 + 2 = **5**"},
         {arrow: both},
         {card: At the Window, label: "Attack: **4**"}]
      - [{card: Lights Out, label: "A rival: 5 − 2 = **3**"},
         arrow,
         {card: Liquid Courage, label: "You: 3 + 3 = **6**"}]

rulebook: {omit: [setup]}   # the set-up picture has the counts, so their table is left out

components:
  - 1 six-sided die, which you supply

rules:
  - title: The night ahead
    aliases: [goal, overview, number of players]
    summary: Get out of the bar alive, by the Escape with the highest value.
    text: |
      A bar, a long way from anywhere, full of people who never learned each other’s names. A stranger crashes in, covered in blood,
      with news: four hungry things are right behind. By the time the windows are boarded, there is one customer fewer.
      Now nothing can get in. Or out.

      Arm yourself, search the building and **escape**. The exit most worthy of a horror film wins.
      This deck seats up to {{ most_players }}.
    related: ["#winning"]

  - title: The cards
    text: |
      | Card | Colour | Top right |
      |---|---|---|
      | {account} **Character:** someone in the bar | Dark blue | Entry Number: higher came in later |
      | {paw} **Attack!:** a monster strikes | Slime green | Attack Value: its strength |
      | {axe} **Weapon:** something to swing | Light blue | Defense Value: your protection |
      | {lightning-bolt} **Event:** help, harm or havoc | Dark red | No number |
      | {exit-run} **Escape:** a way out | Safety orange | Escape Value: its style |

      ![[figure:card]]

      A Weapon may be marked Large, Blade, Blunt or Gun, and an Escape may be a Vehicle. Only Large has a rule of its own; cards refer to the rest.

  - title: Setup
    summary: >-
      Deal {{ starting_characters }} Characters each, and {{ crowd }} face up as the Bar. Play one of yours: the highest Entry Number is the Hero.
      Shuffle all the rest and deal {{ starting_cards }} each, putting any Attack! under the pile and replacing it. The highest roll starts.
    text: |
      1. Shuffle the Characters by themselves. Deal **{{ starting_characters }}** to each player, face down.
         Lay **{{ crowd }}** more face up in the middle of the table, which is the [[Bar]].
      2. Choose one of your Characters and put it face up in front of you. The other stays in your hand.
      3. Whoever shows the highest Entry Number takes the [[hero-token|Hero token]].
      4. Shuffle the spare Characters with all the other cards, to make the main pile. Deal **{{ starting_cards }}** to each player.
         Put any Attack! that you get on the very bottom of the pile and draw again, until your hand is
         {{ starting_characters - 1 + starting_cards }} cards with no Attack! among them.
      5. Everyone rolls the die, and the highest starts. Players who tie for highest roll again.

      Leave room beside the main pile for a face-up discard pile.

      ![[setup:3]]

  - title: Rules of the bar
    aliases: [hand size, carry weapons, cheating]
    summary: |
      - Hold 2 Weapons, or 1 Large one. Bare fists have Defense {{ fists }}.
      - End your turn with at most {{ hand_limit }} cards in hand.
      - Out of turn, play only Events that say so.
      - Hide an Attack! in your hand, and you lose.
    text: |
      - **One Character.** You always have exactly one face up. Its advantage and its drawback both apply to you.
        If anything makes you discard it, you [[#dying|die]].
      - **Two hands.** You may hold two Weapons, or one **Large** Weapon, face up in front of you. Only these count in a fight.
        With none you have bare fists, whose Defense Value is {{ fists }}.
      - **Hand limit.** As your turn ends, discard cards of your choice until you have no more than {{ hand_limit }}.
      - **Out of turn** you may play only Events, and only those that say so.
      - A card can make an exception to the limits on Weapons and on your hand.

      > [!IMPORTANT]
      > An Attack! never goes into your hand: meet one, and you fight it. Anyone caught holding one loses on the spot,
      > and the others help themselves to that hand. The disgrace is permanent.

  - title: Your turn
    summary: Go clockwise. Take four phases in order, each once at most. Any may be skipped.
    text: |
      Turns go clockwise. Yours has four phases, which come once each and in this order. **You may skip any of them.**
      Play goes on until every player has escaped or is dead for good.
    sections:
      - title: 1. Preparation
        aliases: [equip, swap weapons]
        id: preparation
        summary: Play Weapons from your hand, drop them in the Bar, or pick them up from it.
        text: |
          Do any of these, any number of times: play a Weapon from your hand, drop one into the Bar for anyone to find,
          or pick one up from the Bar, dropping another to make room. A Weapon on the table never goes back to your hand.
      - title: 2. Exploration
        id: exploration
        summary: Draw cards one by one, show each, and keep it if you wish. Stop when you like. An Attack! starts a fight and ends the phase.
        text: |
          Search alone. Turn up cards from the main pile one at a time, for all to see. You may take each Weapon, Event or Escape into your hand.
          By a house rule, you may keep a Character too. Draw as many as you dare, and stop when you like.

          An Attack! starts a [[#fighting|fight]]. Win or lose, your Exploration is then over.
      - title: 3. Expedition
        id: expedition
        summary: >-
          Take up to {{ companions }} companions from the Bar. Draw {{ cards_a_head }} cards for each of the party, yourself included,
          one by one and in secret. Show and fight each Attack!
        text: |
          Search upstairs, alone or with up to **{{ companions }}** Characters from the Bar as companions.
          You **must** draw **{{ cards_a_head }}** cards for each member of the party, counting yourself.

          Draw them one at a time, straight into your hand, without showing them. An Attack! is the exception: turn it face up and fight it,
          then carry on. It counts as one of your cards. The phase ends when the last card is drawn and the last fight is over.

          > [!EXAMPLE]
          > You take [[Grandma]] and the [[Cook]] upstairs, so you draw {{ expedition(2) }} cards. Alone, you would draw {{ expedition(0) }}.
      - title: 4. Escape
        id: escape
        summary: Try one Escape from your hand or the Bar. Meet its needs and you are out. Fail, and it lies in the Bar.
        text: |
          Play one Escape from your hand, or use one that lies in the Bar, and follow its instructions.
          If you meet its needs, you are out, with a chance of winning. If not, the card lies in the Bar, you are still inside, and your turn is over.

          ![[Toilet Window]] ![[Squad Car]] ![[Into the Sunrise]]
        related: ["#leaving", "#winning"]

  - title: Fighting
    aliases: [combat, battle, monster]
    summary: |
      Add up your Weapons and bonuses. If that beats the Attack Value, you win, unless a rival plays an Event within five seconds.
      If you are behind, play Events, or roll once: **Inner Hero** wins the fight, and **Sacrifice** gives up a companion.
      Fail, and suffer what the Attack! says.

      {{ table('rolls') }}
    text: |
      Your **Defense** is the total Defense Value of the Weapons you hold, with any bonuses and penalties. Compare it with the Attack Value.
      By a house rule, a tie leaves you behind.
    sections:
      - title: If you are ahead
        text: |
          With the higher number, you are about to drive the thing off. Your rivals have **five seconds** to interfere with an Event.
          After each Event, compare the numbers again and allow five seconds more. If you are still ahead when nobody adds anything, you win the fight.
      - title: If you are behind
        text: |
          You have three ways to save yourself. Play any Events first, because a roll [[#fight-rulings|ends the fight]].

          - **Play Events**, as many as apply. Each gives your rivals another five seconds.
          - **Release your Inner Hero.** Aim for the face, and roll the die. Success wins the fight outright.
          - **Sacrifice** a companion, if you have one left. Name the victim, and roll the die.

          {{ table('rolls') }}

          If your Events fall short, your roll fails or you simply give up, you lose the fight. The Attack! card says what that costs.

          > [!EXAMPLE]
          > Upstairs with a [[Cleaver]] and a [[Pool Cue]], you have 5 Defense, and meet [[At the Window]], whose value is 4.
          > A rival plays [[Lights Out]], and you fall to 3. You answer with [[Liquid Courage]], for 6. Five seconds pass in silence, and you win.
          >
          > ![[figure:fight]]
        related: ["#fight-rulings"]

  - title: Leaving the game
    id: leaving
    aliases: [dead players, escaped players]
    summary: >-
      Once out or dead for good, show your hand and put its Characters, Weapons and Escapes in the Bar.
      Keep, give away or discard your Events.
    text: |
      When you have escaped, or are dead for good, show everyone your hand. Put your remaining Characters, Weapons and Escapes in the Bar,
      where any player may use those Escapes.

      Keep your Events, and go on meddling. Those that work only in your own turn or fight you may give to another player, or discard.
      If an Attack! turns up in your hand, even now, you have lost the game.

  - title: House rules
    text: The published rules leave dying and winning blank, and a few other points open. These rulings are ours, as is every card.
    sections:
      - title: Dying
        aliases: [death, killed, eliminated, respawn]
        id: dying
        summary: >-
          Discard your Character, drop your Weapons in the Bar and end your turn.
          Play a new Character from your hand, or be dead for good.
        text: |
          Discard your Character and drop your Weapons into the Bar. If it is your turn, it ends.
          Then play a Character from your hand and carry on as that person. With none to play, you are **dead for good**.

          When the Hero dies or escapes, the token goes to the player inside with the highest Entry Number, counting a newly played Character.
      - title: Winning
        id: winning
        aliases: [end of the game]
        summary: The highest Escape Value wins, and the others who escape are placed by theirs. In a tie, the later escape wins.
        text: |
          When you escape, keep your Character and the Escape card in front of you. Once nobody is left inside, **the highest Escape Value wins**,
          counting your Character’s advantage or drawback. In a tie, whoever stayed longer wins. If nobody got out, the monsters win.

          Everyone else who escaped is a survivor, and takes second place, third place and so on in the same way. Only the dead lose,
          so a poor way out is better than none.
      - title: When the pile runs out
        id: hunger
        aliases: [empty deck]
        summary: Reshuffle the discards, up to {{ reshuffles }} times. Each time, every Attack gets {{ hunger }} stronger.
        text: |
          When you must draw from an empty main pile, shuffle the discards to make a new one, and go on drawing. Cards in the Bar stay there.
          The monsters grow hungrier: each reshuffle adds **{{ hunger }}** to every Attack Value for the rest of the game.
          Reshuffle {{ reshuffles }} times at most.
      - title: The last one inside
        id: alone
        aliases: [lone survivor, only player left]
        summary: The last player inside has {{ lone_turns }} more turns to escape.
        text: |
          Being the last one inside wins nothing. You take up to **{{ lone_turns }}** more turns, one after another, and if you have not escaped by then
          you are dead for good. The others may still play their Events.
      - title: Last orders
        summary: When the last pile runs out, or a whole round passes with no draw, everyone inside has one last turn.
        text: |
          If the pile runs out and cannot be reshuffled, or a whole round passes in which nobody draws a card, finish the turn.
          Everyone inside then has one last turn, drawing only what cards there are. Whoever is still there after it is dead for good.
      - title: Fights
        id: fight-rulings
        summary: In a tied fight you are behind. Sacrifice only on an Expedition.
        text: |
          - In a **tie** you are behind.
          - The published rules allow a Sacrifice during Exploration, when nobody has companions. Allow it on an **Expedition** instead.
            If it works, discard the companion. The fight ends, neither won nor lost, and you still draw the rest of your cards.
          - You get one Inner Hero or Sacrifice roll in a fight, after all Events. The roll ends the fight, whether it works or fails.
          - To **ignore the result** of a lost fight, skip the Attack! card’s “If you lose” text. You have not won it, and an Exploration still ends.
          - An Event’s bonus or penalty lasts for one fight. Discard Events once played, and an Attack! after its fight.
      - title: Odds and ends
        text: |
          - You may keep a Character that you find in Exploration. Discard any card that you do not keep.
          - Where a card and this book disagree, follow the card.
          - “Once a turn” means in your own turn. Play a “Your turn” Event at any point in your turn, even in a fight.
          - Once you have left the game, you may give Events to any player inside, at any time.
          - A companion’s advantage and drawback do nothing. Companions are out of the Bar until the Expedition ends.
          - If a fight ends your turn, draw no more cards, but still keep to your hand limit.
          - A discarded card goes to the discard pile, and a dropped one to the Bar. Told to discard more than you have, discard what you can.
          - An Escape is different: pay all that it asks, or pay nothing and fail. Pay before you roll, and expect no refund.
            The same goes for a [[Wrong Key]]: the Escape then lies in the Bar, and your turn ends.

faq:
  - q: Do bare fists add to a single Weapon?
    a: No. They count only while you hold no Weapon at all. A Weapon that gives you no Defense is worse than none.
  - q: Can I play a Weapon that I have just drawn?
    a: Not until your next [[#preparation|Preparation]], even in the middle of a fight.
  - q: Can I change to the Character in my hand?
    a: Only by dying. That card is your spare life.
  - q: Can I play [[First Aid]] on myself?
    a: Yes. An Event marked “Any” works for or against anyone, whoever’s turn it is.
  - q: Does an Inner Hero roll count as winning a fight for [[Into the Sunrise]]?
    a: Yes. A Sacrifice does not, and nor does [[Only the Cat]].
  - q: Is “an Attack of 5 or less” the printed number?
    a: No, it is the value at that moment. [[Barricade]] can bring [[The Mother]] down to the size of a cat.
  - q: Everyone else is dead for good. Have I won?
    a: Not yet. You must still escape, within {{ lone_turns }} turns, and any Escape will do. See [[#alone]].
  - q: The main pile ran out in the middle of my Expedition. Do I stop?
    a: No. Reshuffle and draw the rest, against [[#hunger|stronger Attacks]]. Stop only if no reshuffle is left.
  - q: Which [[Firebomb]] does [[Burn It Down]] need?
    a: One in your hand. One that you hold as a Weapon is used up by the fight.

spellings: [bar]    # the place, beside the Bar in the middle of the table

glossary:
  Hold: To have a Weapon face up in front of you. A card in your hand is not held.
  Bar: The middle of the table, with the Characters that nobody plays, dropped Weapons and spare Escapes.
  Companion: A Character from the Bar who joins your Expedition.
  Fighter: The player who drew the Attack! card.
  Hero: The player with the Hero token, or the Heroine if she prefers. The Hero’s rolls in a fight are easier.
  Inside: Still playing, having neither escaped nor died for good.
  Rival: Any other player.
