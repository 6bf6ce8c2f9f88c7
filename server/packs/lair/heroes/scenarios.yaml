# The classes' trees would play them, so these use the training ground's caster, who has none.
scenarios:
  poison stacks five times, and Piercing Shot spends it: |
    spawn hero caster
    spawn mark dummy team=2 x=5
    buff mark poison from=hero stacks=9
    wait 1s
    expect stacks(mark, "poison") == 5 && mark.maxHp - mark.hp == 35
    cast hero piercing-shot mark
    wait 29t
    expect mark.maxHp - mark.hp == 35 + 300 && stacks(mark, "poison") == 0 && stacks(mark, "marked") == 1

  an ambush doubles one attack, which ends the stealth: |
    spawn hero caster
    spawn mark dummy team=2 x=3
    cast hero vanish
    expect hero.hidden
    cast hero shield-bash mark
    expect mark.maxHp - mark.hp == 240 && !hero.hidden && stacks(hero, "ambush") == 0 && !can(mark, "move")

  a charge closes the gap and dazes: |
    spawn hero caster
    spawn mark dummy team=2 x=10
    cast hero charge mark
    wait 400ms
    expect distance(hero, mark) < 2 && mark.maxHp - mark.hp == 100 && mark.speed == 2.5

  a vault leaps away from the nearest enemy: |
    spawn hero caster
    spawn mark dummy team=2 x=2
    buff hero dazed
    cast hero vault
    wait 1s
    expect hero.x == -6 && hero.speed == 6.75

  a ward goes to the weakest ally, and not twice: |
    spawn hero caster cooldownReduction=1
    spawn friend x=3
    set friend hp 200
    cast hero ward
    expect friend.shield == 300 && hero.shield == 0
    wait 1t
    cast hero ward
    expect hero.shield == 300

  dread sends a goblin running, but not the dragon: |
    spawn hero caster
    spawn goblin goblin-guard team=2 x=2
    spawn dragon dragon-king team=2 x=-4
    cast hero dread
    wait 1s
    expect doing(goblin, "panic") && goblin.x > 5 && stacks(dragon, "feared") == 0

  water puts a fire out: |
    arena lair
    spawn hero caster x=-5 y=12
    buff hero burning
    wait 1s
    expect stacks(hero, "burning") == 0 && hero.hp == hero.maxHp

  an allied cleric heals the hurt and raises the fallen: |
    spawn healer cleric
    spawn hurt x=3
    spawn fallen x=5
    set hurt hp 600
    kill fallen
    wait 6s
    expect hurt.hp > 750 && fallen.alive && stacks(fallen, "frail") == 1

  a guardian spirit saves a cleric once: |
    spawn healer cleric
    damage healer 9999
    expect healer.hp == 1 && healer.shield == 280
    damage healer 9999
    expect !healer.alive

  an allied knight takes a goblin off a friend: |
    spawn goblin goblin-guard team=2
    spawn friend dummy x=2
    damage goblin 300 from=friend
    spawn tank knight x=-10
    wait 4s
    expect goblin.target == tank

  four pieces of dragonscale turn a hit aside: |
    spawn hero caster
    equip hero dragonscale-helm
    equip hero dragonscale-mail
    equip hero dragonscale-gauntlets
    equip hero dragonscale-greaves
    wait 20s
    damage hero 5000
    expect hero.hp == hero.maxHp && stacks(hero, "hardened-scale") == 0

  four pieces of dawn leave an afterglow: |
    spawn hero caster
    spawn friend x=3
    set friend hp 200
    equip hero dawn-circlet
    equip hero dawn-robe
    equip hero dawn-wraps
    equip hero dawn-sandals
    cast hero mend
    expect friend.defense == 20 && hero.cooldownReduction == 10%

  a goblin charm turns a kill into bloodlust: |
    spawn hero caster
    spawn victim team=2
    spawn mark dummy team=2
    equip hero goblin-charm
    set hero hp 100
    kill victim from=hero
    damage mark 200 from=hero
    expect hero.hp == 130
