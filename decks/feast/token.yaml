# The Hero token, which is round and 45 mm across.
layers:
  - {name: ground, shape: rectangle, box: bleed, fill: card}
  - {name: badge, image: art/hero.svg, box: card}
  - {name: title, text: "{{ name }}", box: [7.5, 18, 30, 9], font: title, size: 19, capitals: true, color: "#f4e8cc", align: center, valign: middle}
