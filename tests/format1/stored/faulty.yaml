title: Faulty
values: {spare: 1}
cards:
  - {name: Strike, count: 3, text: Hit.}
  - {name: Parry, cuont: 2, text: Block.}
composition: {total: 5}
