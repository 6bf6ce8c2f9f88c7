# yaml-language-server: $schema=../pack.schema.json
scenarios:
  a ward takes the blow first: |
    spawn mage mage
    cast mage ward
    damage mage 100
    expect mage.hp == 580 && mage.mana == 75

  leech heals what it takes: |
    spawn mage mage hp=100
    spawn victim team=2 x=5 hp=45
    cast mage leech victim
    expect !victim.alive && mage.hp == 145
