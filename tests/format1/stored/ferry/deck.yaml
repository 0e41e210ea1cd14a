format: 1
title: Night Ferry
subtitle: A crossing in fog
version: "0.3"
players: 2-3
color: "#24365c"
icon: ferry
template: card.html
css: cards.css
fonts: {title: Zilla Slab}
icons: {fare: circle-multiple}
back: {template: reverse.html}
values: {hand_size: 2}

types:
  passenger: {color: teal, icon: account, pile: quay}
  weather: {icon: weather-windy, pile: sea}
piles:
  quay: {label: The Quay}
  sea: {label: The Sea}
  purse: {}
fields:
  luggage: {label: Bags}
  secret: {show: false}

cards:
  - name: "{{ trade }}"
    type: passenger
    count: 3
    value: +2
    luggage: 010
    secret: owes money
    text: "Pay {fare} to **board** first."
    each: {trade: [Baker, Pilot]}
  - name: Fog Bank
    type: weather
    count: 2
    image: art/fog.svg
    tags: [slow, grey]
    lasts: until the next bell has been rung twice
    text: "Discard down to {{ hand_size - 1 }} card."
    flavor: Nobody saw the *other* shore.
  - {name: Dawn, type: weather, image: art/dawn.png, landscape: true, text: The game ends.}
  - {name: Ticket, type: passenger, pile: purse, size: 30x30mm, shape: round, value: 1}
  - {name: Gale, type: weather, count: 0, text: Turn back.}

composition:
  total: 10
  type: {passenger: 7, weather: 3}
setup:
  - {deal: hand_size, from: {pile: quay}}
checks:
  - {that: "copies(type='weather') >= 2", why: The sea needs weather.}

rules:
  - title: Setup
    summary: "Deal {{ hand_size }} cards each."
    text: "Deal {{ hand_size }} passengers each. Put [[Fog Bank]] on top of the sea pile."
