format: 1
title: Hedge Magic
icon: auto-fix
template: stat-block
long_text: next-card        # a text that does not fit goes on to a further card

keywords:
  Focus: It ends if you cast another spell.

fields:
  level: {show: top-right, as: pips, icon: star}

cards:
  - name: Borrowed Lantern
    type: charm
    level: 1
    range: Touch
    duration: 1 hour
    casting time: 1 action
    text: >
      One thing that you can hold in a hand glows like a lantern. The light is taken from the nearest
      flame, which burns dark until the spell ends.
  - name: Thorn Hedge
    type: ward
    level: 2
    range: 20 m
    duration: 10 minutes
    casting time: 1 action
    text: |
      Focus
      A hedge as tall as a door grows along a line of up to 12 m. Whoever pushes through it takes 2d6 damage.
  - name: Raven Post
    type: charm
    level: 3
    range: 50 km
    duration: 1 day
    casting time: 1 minute
    text: A raven learns up to twenty of your words, finds someone you have met, and says them in your voice.
    flavor: It may add a remark of its own.
