translation: 1
of: deck.yaml

#: Write each `translated` between its quotes, or indented below its `|`.
#: Keep {{ values }}, {icons} and [[links]] as they are: a link prints the translated name.
#: Where the original has changed, the old one stands under `was`. Mend the translation, then delete `was`.
#: `cardgen translate` rewrites the comments that start like this one, and keeps yours.
# Translated by a language model, and not read by a native speaker.

deck:
  title:
    original: "Hungry Aliens"
    translated: "Hungrige Aliens"
  subtitle:
    original: "Guard your dinner. Feed them someone else’s."
    translated: "Hüte dein Essen. Verfüttere das der anderen."

types:
  rule:
    original: "Rule"
    translated: "Regeln"
  food:
    original: "Alien Food"
    translated: "Alien-Speise"
  defence:
    original: "Defence"
    translated: "Abwehr"
  recon:
    original: "Recon"
    translated: "Aufklärung"
  attack:
    original: "Attack"
    translated: "Angriff"

piles:
  food:
    original: "Alien Food"
    translated: "Alien-Speise"
  play:
    original: "Play cards (the Stack)"
    translated: "Aktionskarten (der Stapel)"

#: Strings that several cards have, each under the first. An entry under `cards` overrules one.
shared:
  sour-red-soup:
    #: on sour-red-soup, sour-red-main, sour-red-dessert, sour-blue-soup, sour-blue-main, sour-blue-dessert and 6 more
    #: may stay blank
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: ""
    #: on sour-red-soup, sour-red-main, sour-red-dessert, sour-blue-soup, sour-blue-main, sour-blue-dessert
    taste:
      original: "Sour"
      translated: "Sauer"
    #: on sour-red-soup, sour-red-main, sour-red-dessert, sweet-red-soup, sweet-red-main, sweet-red-dessert
    hue:
      original: "Red"
      translated: "Rot"
    #: on sour-red-soup, sour-blue-soup, sweet-red-soup, sweet-blue-soup
    course:
      original: "Soup"
      translated: "Suppe"
    back:
      #: on sour-red-soup, sour-red-main, sour-red-dessert, sour-blue-soup, sour-blue-main, sour-blue-dessert and 6 more
      text:
        original: "Alien Food"
        translated: "Alien-Speise"
  sour-red-main:
    #: on sour-red-main, sour-blue-main, sweet-red-main, sweet-blue-main
    course:
      original: "Main"
      translated: "Hauptgang"
  sour-red-dessert:
    #: on sour-red-dessert, sour-blue-dessert, sweet-red-dessert, sweet-blue-dessert
    course:
      original: "Dessert"
      translated: "Nachtisch"
  sour-blue-soup:
    #: on sour-blue-soup, sour-blue-main, sour-blue-dessert, sweet-blue-soup, sweet-blue-main, sweet-blue-dessert
    hue:
      original: "Blue"
      translated: "Blau"
  sweet-red-soup:
    #: on sweet-red-soup, sweet-red-main, sweet-red-dessert, sweet-blue-soup, sweet-blue-main, sweet-blue-dessert
    taste:
      original: "Sweet"
      translated: "Süß"
  opportunist:
    tags:
      #: on opportunist, bottomless-alien, wormhole
      1:
        original: "One use"
        translated: "Einmalig"
  astral-glasses:
    tags:
      #: on astral-glasses, spy-drone, sticky-tentacle, dish-teleporter
      1:
        original: "Free"
        translated: "Gratis"
  red-alien:
    #: on red-alien, blue-alien, sour-alien, sweet-alien, soup-alien, main-alien and 1 more
    text:
      original: "Eats 1 **{{ eats }}** food. Pick it from a rival’s table, and **Destroy** it."
      translated: "Frisst 1 gegnerische Speise mit dem Merkmal **{{ eats }}**. Wähle und **zerstöre** sie."

cards:
  how-to-play:
    name:
      original: "How to Play"
      translated: "So wird gespielt"
    back:
      text:
        original: "Rules"
        translated: "Regeln"
  invisibility-shield:
    name:
      original: "Invisibility Shield"
      translated: "Tarnschild"
    text:
      original: "**Cancel** an attack on you."
      translated: "**Wehre** einen Angriff auf dich **ab**."
    flavor:
      original: "Nothing to eat here. Move along."
      translated: "Hier gibt es nichts zu fressen."
  opportunist:
    name:
      original: "Opportunist"
      translated: "Opportunist"
    text:
      original: "**Cancel** an attack on you, and take the Attack card into your hand. Destroy this card."
      translated: "**Wehre** einen Angriff auf dich **ab** und nimm ihn auf die Hand. Zerstöre diese Karte."
    flavor:
      original: "Finders keepers."
      translated: "Wer’s findet, darf’s behalten."
  mirror-platter:
    name:
      original: "Mirror Platter"
      translated: "Spiegeltablett"
    text:
      original: "**Turn** an attack on you back. You are now the attacker, and its player the target. They cannot defend."
      translated: "**Wirf** einen Angriff auf dich **zurück**. Du greifst nun an, der Angreifer ist das Ziel. Keine Abwehr möglich."
    flavor:
      original: "Always polish the silver."
      translated: "Silber putzen lohnt sich."
  decoy-dinner:
    name:
      original: "Decoy Dinner"
      translated: "Lockpudding"
    text:
      original: "**Cancel** an Alien’s attack on you, then draw 2 cards."
      translated: "**Wehre** den Angriff eines Aliens auf dich **ab**. Ziehe dann 2 Karten."
    flavor:
      original: "Cardboard, with a hint of glue."
      translated: "Pappe mit einem Hauch Kleister."
  astral-glasses:
    name:
      original: "Astral Glasses"
      translated: "Astralbrille"
    text:
      original: "**Look** in secret at the top 3 cards of the Stack. Put them back on top, in any order."
      translated: "**Sieh** dir geheim die obersten 3 Karten des Stapels an. Lege sie beliebig sortiert oben zurück."
    flavor:
      original: "The future, in your prescription."
      translated: "Die Zukunft in deiner Sehstärke."
  spy-drone:
    name:
      original: "Spy Drone"
      translated: "Spähdrohne"
    text:
      original: "**Look** at one rival’s hand."
      translated: "**Sieh** dir die Handkarten eines Gegners an."
    flavor:
      original: "The hat is a disguise."
      translated: "Der Hut dient der Tarnung."
  recycle-bot:
    name:
      original: "Recycle Bot"
      translated: "Recycling-Bot"
    text:
      original: "**Search** the Discard pile. Show and keep any 1 card but a Recycle Bot."
      translated: "**Nimm** 1 Karte aus der Ablage, aber keinen Recycling-Bot. Zeige sie vor."
    flavor:
      original: "Only slightly chewed."
      translated: "Nur leicht angekaut."
  supply-rocket:
    name:
      original: "Supply Rocket"
      translated: "Lieferrakete"
    text:
      original: "**Draw** 3 cards, then discard 1 card from your hand."
      translated: "**Ziehe** 3 Karten. Wirf dann 1 Handkarte ab."
    flavor:
      original: "Left with a neighbouring planet."
      translated: "Beim Nachbarplaneten abgegeben."
  brain-probe:
    name:
      original: "Brain Probe"
      translated: "Hirnsonde"
    text:
      original: "**Name** a card. Each rival who holds it must give you 1 copy."
      translated: "**Nenne** eine Karte. Jeder Gegner, der sie auf der Hand hat, gibt dir 1 davon."
    flavor:
      original: "Try not to think of a Wormhole."
      translated: "Denk jetzt nicht an ein Wurmloch."
  red-alien:
    name:
      original: "Red Alien"
      translated: "Rotes Alien"
    eats:
      original: "Red"
      translated: "Rot"
    flavor:
      original: "Likes it hot. Likes it now."
      translated: "Mag es scharf. Und zwar sofort."
  blue-alien:
    name:
      original: "Blue Alien"
      translated: "Blaues Alien"
    eats:
      original: "Blue"
      translated: "Blau"
    flavor:
      original: "Three eyes, all bigger than its belly."
      translated: "Drei Augen, alle größer als der Magen."
  sour-alien:
    name:
      original: "Sour Alien"
      translated: "Saures Alien"
    eats:
      original: "Sour"
      translated: "Sauer"
    flavor:
      original: "This is its happy face."
      translated: "So sieht es aus, wenn es sich freut."
  sweet-alien:
    name:
      original: "Sweet Alien"
      translated: "Süßes Alien"
    eats:
      original: "Sweet"
      translated: "Süß"
    flavor:
      original: "Do not be fooled. Do not pet."
      translated: "Bitte nicht streicheln."
  soup-alien:
    name:
      original: "Soup Alien"
      translated: "Suppen-Alien"
    eats:
      original: "Soup"
      translated: "Suppe"
    flavor:
      original: "Audible from three moons away."
      translated: "Noch drei Monde weiter zu hören."
  main-alien:
    name:
      original: "Main Alien"
      translated: "Hauptgang-Alien"
    eats:
      original: "Main"
      translated: "Hauptgang"
    flavor:
      original: "Brought its own napkin."
      translated: "Hat die eigene Serviette dabei."
  dessert-alien:
    name:
      original: "Dessert Alien"
      translated: "Nachtisch-Alien"
    eats:
      original: "Dessert"
      translated: "Nachtisch"
    flavor:
      original: "Has a second stomach. And a ninth."
      translated: "Im neunten Magen ist noch Platz."
  bottomless-alien:
    name:
      original: "Bottomless Alien"
      translated: "Nimmersatt-Alien"
    text:
      original: "Eats **any** 1 food. Pick it from a rival’s table, and **Destroy** it. Destroy this card too."
      translated: "Frisst 1 **beliebige** gegnerische Speise. Wähle und **zerstöre** sie. Zerstöre auch diese Karte."
    flavor:
      original: "It ate the menu first."
      translated: "Die Speisekarte war die Vorspeise."
  robber-drone:
    name:
      original: "Robber Drone"
      translated: "Raubdrohne"
    text:
      original: "**Steal** any 1 food from a rival. It joins your own, face up."
      translated: "**Stiehl** einem Gegner 1 Speise deiner Wahl. Lege sie offen zu deinen."
    flavor:
      original: "Contactless collection."
      translated: "Kontaktlose Abholung."
  sabotage-bot:
    name:
      original: "Sabotage Bot"
      translated: "Sabotage-Bot"
    text:
      original: "A rival **discards** 2 cards, picked at random from their hand."
      translated: "Ein Gegner **wirft** 2 zufällig gezogene Handkarten **ab**."
    flavor:
      original: "Here to fix what was not broken."
      translated: "Repariert, was nie kaputt war."
  sticky-tentacle:
    name:
      original: "Sticky Tentacle"
      translated: "Klebetentakel"
    text:
      original: "**Steal** 1 card at random from a rival’s hand."
      translated: "**Stiehl** einem Gegner 1 zufällige Handkarte."
    flavor:
      original: "Nobody has met the other end."
      translated: "Das andere Ende kennt niemand."
  dish-teleporter:
    name:
      original: "Dish Teleporter"
      translated: "Teller-Teleporter"
    text:
      original: "**Swap** 1 of your foods for 1 of a rival’s. You choose both."
      translated: "**Tausche** 1 deiner Speisen gegen 1 eines Gegners. Du wählst beide."
    flavor:
      original: "Most of it arrives."
      translated: "Das meiste kommt an."
  freeze-ray:
    name:
      original: "Freeze Ray"
      translated: "Froststrahler"
    text:
      original: "A rival **misses** their next turn. Draw 1 card."
      translated: "Ein Gegner **setzt** seinen nächsten Zug **aus**. Ziehe 1 Karte."
    flavor:
      original: "Keeps collectors fresh for weeks."
      translated: "Hält Sammler wochenlang frisch."
  wormhole:
    name:
      original: "Wormhole"
      translated: "Wurmloch"
    text:
      original: "**Swap** all of your food for all of a rival’s. Destroy this card."
      translated: "**Tausche** alle deine Speisen gegen alle eines Gegners. Zerstöre diese Karte."
    flavor:
      original: "Mind the worm."
      translated: "Vorsicht, bissiger Wurm."
  sour-red-soup:
    # German adjectives agree with their noun, so each food has its name spelt out.
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Saure rote Suppe"
  sour-red-main:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Saurer roter Hauptgang"
  sour-red-dessert:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Saurer roter Nachtisch"
  sour-blue-soup:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Saure blaue Suppe"
  sour-blue-main:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Saurer blauer Hauptgang"
  sour-blue-dessert:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Saurer blauer Nachtisch"
  sweet-red-soup:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Süße rote Suppe"
  sweet-red-main:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Süßer roter Hauptgang"
  sweet-red-dessert:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Süßer roter Nachtisch"
  sweet-blue-soup:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Süße blaue Suppe"
  sweet-blue-main:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Süßer blauer Hauptgang"
  sweet-blue-dessert:
    name:
      original: "{{ taste }} {{ hue }} {{ course }}"
      translated: "Süßer blauer Nachtisch"

setup:
  1:
    original: "Alien Food"
    translated: "Speisen"
  2:
    original: "Cards in hand"
    translated: "Handkarten"

rules:
  goal:
    title:
      original: "Goal"
      translated: "Ziel"
    summary:
      original: "Be the last with any food. Lose all yours, and you are out at once."
      translated: "Wer als Einziger noch Speisen hat, gewinnt. Ohne bist du sofort raus."
    text:
      original: |
        You have combed a dozen universes for the rarest dishes there are, and your small ship smells wonderful.
        The Aliens have noticed. So have the other collectors.

        Steal your rivals’ food, or set the Aliens on it. **The last collector with any Alien Food wins.**

        > [!IMPORTANT]
        > The moment that your last food is gone, you are out of the game.
      translated: |
        Du hast ein Dutzend Universen nach den seltensten Gerichten durchkämmt, und dein kleines Schiff duftet herrlich.
        Das haben die Aliens bemerkt. Die anderen Sammler auch.

        Stiehl deinen Gegnern die Speisen oder hetze die Aliens darauf. **Wer als Einziger noch Alien-Speisen hat, gewinnt.**

        > [!IMPORTANT]
        > Sobald deine letzte Speise weg ist, scheidest du aus.
  setup:
    title:
      original: "Setup"
      translated: "Aufbau"
    summary:
      original: "Deal all the food out evenly, face up. Deal {{ hand_size }} play cards each, as hidden hands. The rest are the face-down Stack. Pick at random who starts."
      translated: "Alle Speisen gleichmäßig offen verteilen, dazu je {{ hand_size }} geheime Handkarten. Der Rest ist der verdeckte Stapel. Das Los bestimmt, wer beginnt."
    text:
      original: |
        1. Put the {{ copies(type='rule') }} Rule cards where everyone can reach one. Each holds the whole game in brief.
        2. Shuffle the {{ copies(type='food') }} [[#food|Alien Food]] cards and share them all out evenly.
           Lay yours in front of you. Food stays **face up** all game.
        3. Shuffle the {{ copies(pile='play') }} play cards and deal **{{ hand_size }}** to each player.
           Look at your hand whenever you like, but let nobody else see it.
        4. Set the other play cards face down in the centre. This is the [[Stack]]. Leave room beside it for the [[Discard pile]].
        5. Pick the first player at random.

        ![[setup:3|The table for 3 players, with the Stack in the middle]]
      translated: |
        1. Legt die {{ copies(type='rule') }} Regelkarten griffbereit. Auf jeder steht das ganze Spiel in Kurzform.
        2. Mischt die {{ copies(type='food') }} [[#food|Alien-Speisen]] und verteilt sie alle gleichmäßig.
           Lege deine vor dir aus. Speisen bleiben das ganze Spiel über **offen** liegen.
        3. Mischt die {{ copies(pile='play') }} Aktionskarten und teilt je **{{ hand_size }}** aus.
           Du darfst deine Handkarten jederzeit ansehen, zeigst sie aber niemandem.
        4. Legt die übrigen Aktionskarten verdeckt in die Mitte. Das ist der [[Stack]]. Lasst daneben Platz für die [[Discard pile]].
        5. Lost aus, wer beginnt.

        ![[setup:3|Der Tisch für 3 Personen, in der Mitte der Stapel]]
  your-turn:
    title:
      original: "Your turn"
      translated: "Dein Zug"
    summary:
      original: "Play any number of Free cards. Then **draw 1** card or **play 1**, which ends your turn. Do what a played card says, then discard it face up. Go clockwise."
      translated: "Spiele beliebig viele Gratis-Karten. Dann **ziehe 1** Karte oder **spiele 1**; damit endet dein Zug. Gespielte Karten ausführen und offen ablegen. Weiter im Uhrzeigersinn."
    text:
      original: |
        Turns go clockwise. Start yours with as many [[#free|Free cards]] as you like, or none. Then do **one** of these, which ends your turn:

        - **Draw** the top card of the Stack.
        - **Play** an Attack or Recon card that is not Free. Do what it says straight away, then put it face up on the Discard pile.

        By a house rule, you cannot choose to draw while you have {{ full_hand }} or more cards in hand.

        ![[figure:turn|A turn: one Free card, and then an attack.]]
      translated: |
        Gespielt wird im Uhrzeigersinn. Zu Beginn deines Zugs darfst du beliebig viele [[#free|Gratis-Karten]] spielen. Dann tust du **eines** von beiden, und dein Zug endet:

        - **Ziehe** die oberste Karte des Stapels.
        - **Spiele** eine Angriffs- oder Aufklärungskarte, die nicht gratis ist. Führe sie sofort aus und lege sie dann offen auf die Ablage.

        Nach einer Hausregel darfst du mit {{ full_hand }} oder mehr Handkarten nicht das Ziehen wählen.

        ![[figure:turn|Ein Zug: eine Gratis-Karte, dann ein Angriff.]]
  free:
    title:
      original: "Free cards"
      translated: "Gratis-Karten"
    text:
      original: |
        A card with the {lightning-bolt} **Free** tab does not use up your turn. Play it before you draw or play your one card, never after.

        > [!EXAMPLE]
        > You play [[Spy Drone]] and see two shields in a rival’s hand. You play [[Astral Glasses]] and move a [[Robber Drone]]
        > to the top of the Stack. Both were Free, so you still draw it. You could have played a card instead, but not both.
      translated: |
        Eine Karte mit dem Vermerk {lightning-bolt} **Gratis** verbraucht deinen Zug nicht. Spiele sie, bevor du deine eine Karte ziehst oder spielst, nie danach.

        > [!EXAMPLE]
        > Du spielst die [[Spy Drone]] und siehst bei einem Gegner zwei Schilde. Du spielst die [[Astral Glasses]] und legst eine [[Robber Drone]]
        > oben auf den Stapel. Beides war gratis, also ziehst du sie noch. Stattdessen hättest du eine Karte spielen dürfen, aber nicht beides.
  destroyed:
    title:
      original: "Destroyed cards"
      translated: "Zerstörte Karten"
    summary:
      original: "Eaten food and spent One use cards are gone until the next game."
      translated: "Gefressene Speisen und gespielte Einmalig-Karten sind aus dem Spiel."
    text:
      original: |
        To **Destroy** a card, put it back in the box. Nothing returns it before the next game.

        Eaten food is Destroyed. So is a card with the {bomb} **One use** tab, such as [[Wormhole]]: that is the price of playing it.
      translated: |
        Um eine Karte zu **zerstören**, legst du sie in die Schachtel. Vor der nächsten Partie holt nichts sie zurück.

        Gefressene Speisen werden zerstört. Ebenso Karten mit dem Vermerk {bomb} **Einmalig**, etwa das [[Wormhole]]: Das ist der Preis dafür, sie zu spielen.
  the-cards:
    title:
      original: "The cards"
      translated: "Die Karten"
    text:
      original: "![[figure:card]]"
      translated: ""
  food:
    title:
      original: "Alien Food"
      translated: "Alien-Speise"
    text:
      original: |
        These {{ copies(type='food') }} dishes are what you must protect. Each has a taste, a colour and a course, and no two are alike.

        ![[Sour Red Soup]] ![[Sweet Blue Main]] ![[Sweet Red Dessert]]
      translated: |
        Diese {{ copies(type='food') }} Gerichte musst du beschützen. Jedes hat drei Merkmale: Geschmack, Farbe und Gang. Keines gleicht dem anderen.

        ![[Sour Red Soup]] ![[Sweet Blue Main]] ![[Sweet Red Dessert]]
  attack:
    title:
      original: "Attack"
      translated: "Angriff"
    summary:
      original: "Aim at one rival. An Alien eats 1 food that shows its sign."
      translated: "Wähle einen Gegner. Ein Alien frisst 1 Speise mit seinem Zeichen."
    text:
      original: |
        The {{ copies(type='attack') }} Attack cards take food and cards from your rivals.
        Most Aliens are fussy: each eats a single food that shows the sign in its corner.

        ![[Red Alien]] ![[Robber Drone]] ![[Wormhole]]

        > [!EXAMPLE]
        > A rival has [[Sour Red Soup]] and [[Sweet Blue Main]]. Your [[Red Alien]] can eat only the soup, and your [[Sweet Alien]]
        > only the main. Your [[Dessert Alien]] must look elsewhere.
      translated: |
        Die {{ copies(type='attack') }} Angriffskarten nehmen deinen Gegnern Speisen und Karten weg.
        Die meisten Aliens sind wählerisch: Jedes frisst eine einzige Speise, die das Zeichen aus seiner Ecke trägt.

        ![[Red Alien]] ![[Robber Drone]] ![[Wormhole]]

        > [!EXAMPLE]
        > Vor einem Gegner liegen [[Sour Red Soup]] und [[Sweet Blue Main]]. Dein [[Red Alien]] kann nur die Suppe fressen, dein [[Sweet Alien]]
        > nur den Hauptgang. Dein [[Dessert Alien]] muss sich woanders umsehen.
  defence:
    title:
      original: "Defence"
      translated: "Abwehr"
    summary:
      original: "Play only out of turn, against an attack aimed at you."
      translated: "Nur außerhalb deines Zugs, gegen einen Angriff auf dich."
    text:
      original: |
        The {{ copies(type='defence') }} Defence cards are never played in your own turn.
        Play one in answer to an Attack card that is aimed at **you**. You cannot defend anyone else.

        ![[Invisibility Shield]] ![[Opportunist]] ![[Mirror Platter]]
      translated: |
        Die {{ copies(type='defence') }} Abwehrkarten spielst du nie im eigenen Zug.
        Sie sind die Antwort auf eine Angriffskarte, die auf **dich** zielt. Andere kannst du nicht verteidigen.

        ![[Invisibility Shield]] ![[Opportunist]] ![[Mirror Platter]]
  recon:
    title:
      original: "Recon"
      translated: "Aufklärung"
    summary:
      original: "No Defence can stop it."
      translated: "Lässt sich nicht abwehren."
    text:
      original: |
        The {{ copies(type='recon') }} Recon cards spy on your rivals and find the cards you need. **No Defence card stops them.**

        ![[Astral Glasses]] ![[Spy Drone]] ![[Recycle Bot]]
      translated: |
        Mit den {{ copies(type='recon') }} Aufklärungskarten spähst du Gegner aus und findest die Karten, die du brauchst. **Keine Abwehrkarte hält sie auf.**

        ![[Astral Glasses]] ![[Spy Drone]] ![[Recycle Bot]]
  house-rules:
    title:
      original: "House rules"
      translated: "Hausregeln"
    summary:
      original: "One Defence per attack. Empty Stack: shuffle the discards. With {{ full_hand }} or more cards, you cannot draw for your turn. When out, discard your hand."
      translated: "Eine Abwehr pro Angriff. Stapel leer: Ablage mischen. Ab {{ full_hand }} Handkarten ist Ziehen kein Zug. Wer raus ist, wirft die Hand ab."
    text:
      original: |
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
      translated: |
        Die veröffentlichten Regeln lassen diese Punkte offen. Die Antworten stammen von uns, ebenso Wortlaut und Anzahl jeder Aktionskarte und die Liste der Speisen.

        - **Zielen.** Ein Angriff zielt auf einen Gegner. Nenne ihn und die Speise, bevor er über die Abwehr entscheidet.
        - **Karten verschwenden.** Du darfst Angriffs- oder Aufklärungskarten spielen, die nichts bewirken, etwa ein Alien ohne passende Speise. Sie sind wie üblich verbraucht.
        - **Abwehren.** Auf jeden Angriff darf eine Abwehrkarte antworten. Sie kostet dich keinen Zug.
          Ein abgewehrter Angriff bewirkt gar nichts, gilt aber als gespielt: Eine Einmalig-Karte wird zerstört. Eine Gratis-Karte bleibt gratis.
        - **Leerer Stapel.** Brauchst du mehr Karten, als der Stapel hat, mische die Ablage und schiebe sie darunter.
        - **Volle Hand.** Hast du nach den Gratis-Karten **{{ full_hand }}** oder mehr Handkarten, darfst du nicht ziehen, sondern musst spielen.
          Hast du nur Abwehrkarten, wirf als deinen Zug eine ab. Durch Karteneffekte darfst du über {{ full_hand }} kommen.
        - **Zu wenige Karten.** Verlangt eine Karte mehr Karten, als da sind, nimm so viele wie möglich.
        - **Ausscheiden.** Lege deine Handkarten auf die Ablage.

figures:
  card:
    legend:
      icon:
        original: "**Sign.** It shows the type. On an Alien, it shows what that Alien eats."
        translated: "**Zeichen.** Es zeigt den Typ. Bei einem Alien zeigt es, was dieses Alien frisst."
      type:
        original: "Attack, Defence or Recon."
        translated: "Angriff, Abwehr oder Aufklärung."
      tags:
        original: "**Tab.** Some cards are [[#free|Free]], and some are [[#destroyed|One use]]."
        translated: "**Vermerk.** Manche Karten sind [[#free|gratis]], manche [[#destroyed|einmalig]]."
      text:
        original: "What happens when you play it."
        translated: "Was geschieht, wenn du sie spielst."
      flavor:
        original: "It has no effect."
        translated: "Er hat keine Wirkung."
  turn:
    rows:
      1:
        1:
          label:
            original: "Free: you see no Defence"
            translated: "Gratis: Du siehst keine Abwehr"
        3:
          label:
            original: "Your one card"
            translated: "Deine eine Karte"
        5:
          label:
            original: "It eats your rival’s soup"
            translated: "Es frisst die Suppe des Gegners"

faq:
  1:
    q:
      original: "Can I defend against [[Wormhole]]?"
      translated: "Kann ich das [[Wormhole]] abwehren?"
    a:
      original: "Yes, it is an attack. Once played it is Destroyed, whatever the answer, so even [[Opportunist]] cannot keep it. [[Mirror Platter]] is no help, since the swap is the same both ways."
      translated: "Ja, es ist ein Angriff. Einmal gespielt, wird es in jedem Fall zerstört; selbst der [[Opportunist]] darf es nicht behalten. Das [[Mirror Platter]] hilft nicht, denn der Tausch ist in beide Richtungen derselbe."
  2:
    q:
      original: "What if [[Mirror Platter]] turns an Alien on a player who has nothing that it eats?"
      translated: "Was, wenn das [[Mirror Platter]] ein Alien auf jemanden lenkt, der nichts Passendes hat?"
    a:
      original: "It goes hungry, and nobody loses any food."
      translated: "Es bleibt hungrig, und niemand verliert eine Speise."
  3:
    q:
      original: "Does [[Decoy Dinner]] stop a [[Robber Drone]]?"
      translated: "Hält der [[Decoy Dinner]] eine [[Robber Drone]] auf?"
    a:
      original: "No. It fools only cards with Alien in their name."
      translated: "Nein. Auf ihn fallen nur Karten mit „Alien“ im Namen herein."
  4:
    q:
      original: "Can I defend after a [[Freeze Ray]] hits me?"
      translated: "Darf ich noch abwehren, nachdem mich der [[Freeze Ray]] getroffen hat?"
    a:
      original: "Yes. You miss only your turn, Free cards included. A second ray before then adds nothing."
      translated: "Ja. Du verlierst nur deinen Zug, samt Gratis-Karten. Ein zweiter Treffer davor ändert nichts."
  5:
    q:
      original: "Do I go out in the middle of a swap?"
      translated: "Scheide ich mitten in einem Tausch aus?"
    a:
      original: "No. The foods change hands at the same moment."
      translated: "Nein. Die Speisen wechseln im selben Moment den Besitzer."
  6:
    q:
      original: "Who is the target when [[Mirror Platter]] reflects an attack?"
      translated: "Wer ist nach dem [[Mirror Platter]] das Ziel?"
    a:
      original: "The player who attacked. The defender makes every choice and gets every gain, such as the stolen food or the card that [[Freeze Ray]] draws."
      translated: "Wer angegriffen hat. Wer abwehrt, trifft jede Wahl und erhält jeden Gewinn, etwa die gestohlene Speise oder die Karte, die der [[Freeze Ray]] ziehen lässt."
  7:
    q:
      original: "May I play a card that can do nothing?"
      translated: "Darf ich eine Karte spielen, die nichts bewirken kann?"
    a:
      original: "Yes, if it is an Attack or Recon card. It is discarded or Destroyed as usual, and ends your turn unless it is Free."
      translated: "Ja, wenn es eine Angriffs- oder Aufklärungskarte ist. Sie wird wie üblich abgelegt oder zerstört und beendet deinen Zug, sofern sie nicht gratis ist."
  8:
    q:
      original: "May I draw a card that I saw with [[Astral Glasses]]?"
      translated: "Darf ich eine Karte ziehen, die ich mit der [[Astral Glasses]] gesehen habe?"
    a:
      original: "Yes. The glasses are Free, so put the card on top and draw it for your turn. If the Stack has fewer than 3 cards, first shuffle the discards under it."
      translated: "Ja. Die Brille ist gratis: Lege die Karte nach oben und ziehe sie als deinen Zug. Hat der Stapel weniger als 3 Karten, mische zuerst die Ablage darunter."

glossary:
  collector:
    term:
      original: "Collector"
      translated: "Sammler"
    meaning:
      original: "A player."
      translated: "Eine Person, die mitspielt."
  discard-pile:
    term:
      original: "Discard pile"
      translated: "Ablage"
    meaning:
      original: "The played cards, face up beside the Stack."
      translated: "Die gespielten Karten, offen neben dem Stapel."
  play-card:
    term:
      original: "Play card"
      translated: "Aktionskarte"
    meaning:
      original: "An Attack, Defence or Recon card."
      translated: "Eine Angriffs-, Abwehr- oder Aufklärungskarte."
  rival:
    term:
      original: "Rival"
      translated: "Gegner"
    meaning:
      original: "Any other player who is still in the game."
      translated: "Jede andere Person, die noch im Spiel ist."
  stack:
    term:
      original: "Stack"
      translated: "Stapel"
    meaning:
      original: "The face-down play cards that everyone draws from."
      translated: "Die verdeckten Aktionskarten, von denen alle ziehen."

credits:
  1:
    original: "Hungry Aliens is a game by A.G. Mountford."
    translated: "Hungry Aliens ist ein Spiel von A.G. Mountford."
  2:
    original: "This deck is unofficial. Its art and wording are its own, and its cards are stand-ins for the published ones."
    translated: "Dieses Deck ist inoffiziell. Bilder, Texte und Übersetzung sind eigens dafür entstanden; seine Karten sind Platzhalter für die veröffentlichten."
