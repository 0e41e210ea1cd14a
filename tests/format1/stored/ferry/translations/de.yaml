translation: 1
of: deck.yaml

#: Write each `translated` between its quotes, or indented below its `|`.
#: Keep {{ values }}, {icons} and [[links]] as they are: a link prints the translated name.
#: Where the original has changed, the old one stands under `was`. Mend the translation, then delete `was`.
#: `cardgen translate` rewrites the comments that start like this one, and keeps yours.

deck:
  title:
    original: "Night Ferry"
    translated: "Nachtfähre"
  subtitle:
    original: "A crossing in fog"
    translated: "Eine Überfahrt im Nebel"

types:
  passenger:
    original: "Passenger"
    translated: "Fahrgast"
  weather:
    original: "Weather"
    translated: "Wetter"

piles:
  quay:
    original: "The Quay"
    translated: "Der Kai"
  sea:
    original: "The Sea"
    translated: "Die See"
  purse:
    original: "Purse"
    translated: "Beutel"

fields:
  luggage:
    original: "Bags"
    translated: "Koffer"
  lasts:
    original: "Lasts"
    translated: "Dauer"

#: Strings that several cards have, each under the first. An entry under `cards` overrules one.
shared:
  baker:
    #: on baker, pilot
    secret:
      original: "owes money"
      translated: "hat Schulden"
    #: on baker, pilot
    text:
      original: "Pay {fare} to **board** first."
      translated: "Zahle {fare} und geh zuerst **an Bord**."

cards:
  baker:
    # Names are kept short, to fit the title.
    trade:
      original: "Baker"
      translated: "Bäcker"
  pilot:
    trade:
      original: "Pilot"
      translated: "Lotse"
  fog-bank:
    name:
      original: "Fog Bank"
      translated: "Nebelbank"
    tags:
      1:
        original: "slow"
        translated: "langsam"
      2:
        original: "grey"
        translated: "grau"
    lasts:
      original: "until the next bell has been rung twice"
      translated: "bis die Glocke zweimal geläutet hat"
    text:
      original: "Discard down to {{ hand_size - 1 }} card."
      translated: "Wirf bis auf {{ hand_size - 1 }} Karte ab."
    flavor:
      original: "Nobody saw the *other* shore."
      translated: "Niemand sah das *andere* Ufer."
  dawn:
    name:
      original: "Dawn"
      translated: "Morgen"
    text:
      original: "The game ends."
      translated: "Das Spiel endet."
  ticket:
    name:
      original: "Ticket"
      translated: "Karte"
  gale:
    name:
      original: "Gale"
      translated: "Sturm"
    text:
      original: "Turn back."
      translated: "Kehrt um."

rules:
  setup:
    title:
      original: "Setup"
      translated: "Aufbau"
    summary:
      original: "Deal {{ hand_size }} cards each."
      translated: "Alle erhalten {{ hand_size }} Karten."
    text:
      original: "Deal {{ hand_size }} passengers each. Put [[Fog Bank]] on top of the sea pile."
      translated: "Alle erhalten {{ hand_size }} Fahrgäste. Legt die [[Fog Bank]] oben auf die See."
