scenarios:
  the dead drop gems, which only a hero picks up: |
    encounter survival
    spawn rat grave-rat team=2 x=15
    spawn bystander team=2 x=15
    kill rat from=@1
    wait 200ms
    expect battle.slain == 1 && areas("gem") == 1 && battle.gems == 0
    place @2 15 0
    wait 200ms
    expect areas("gem") == 0 && battle.gems == 1

  an ogre's gem makes a level and keeps the surplus, and its heart heals: |
    encounter survival
    spawn ogre barrow-ogre team=2 x=15
    kill ogre from=@1
    set @1 hp 100
    place @1 15 0
    wait 600ms
    expect battle.level == 2 && battle.gems == 2 && @1.hp == 100 + 35% * 1800

  each level is a choice, and one who was dead catches up: |
    encounter survival
    buff @3 stun for=20s # or the cleric would raise it sooner
    kill @2
    var level 3
    wait 3s
    expect recall(@1, "choices") == 3 && has(@1, "upgrade") && !has(@2, "upgrade")
    wait 12s
    expect @2.alive && stacks(@2, "sheltered") == 1
    wait 2s
    expect recall(@2, "choices") == battle.level

  the night is lost when nobody stands: |
    encounter survival
    kill @1
    kill @2
    kill @3
    expect !ended
    kill @4
    expect ended && winner == 2

  the night is won when the Lich falls: |
    encounter survival
    spawn lich lich team=2 x=15
    kill lich from=@1
    expect ended && winner == 1

  a wave comes every 20 s: |
    encounter survival
    wait 4200ms
    expect battle.wave == 1 && count("grave-rat") >= 5 && count("skeleton") == 0
    wait 22500ms
    expect battle.wave == 2 && count("skeleton") > 0

  a lodestone gathers from afar: |
    encounter survival
    buff @1 lodestone stacks=2
    spawn rat grave-rat team=2 x=0 y=-8
    kill rat from=@1
    wait 1s
    expect battle.gems == 1 && areas("gem") == 0

  blades circle their owner, and cut whoever they pass: |
    spawn hero caster
    spawn mark dummy team=2 x=0 y=2.4
    buff hero whirling-blades stacks=3
    wait 2s
    expect mark.maxHp - mark.hp >= 4 * 35

  kindling lights what a dart strikes, and wildfire makes more of its death: |
    spawn hero caster
    spawn cold team=2 x=-20
    spawn near dummy team=2 x=-21
    spawn lit team=2 x=11
    spawn beside dummy team=2 x=13
    buff hero spirit-darts
    buff hero kindling
    buff hero wildfire
    wait 2200ms
    expect stacks(lit, "burning") == 1 && stacks(cold, "burning") == 0
    kill lit from=hero
    kill cold from=hero
    wait 300ms
    expect beside.maxHp - beside.hp == 130 && near.maxHp - near.hp == 65

  a frost nova slows first, so shatter adds to it: |
    spawn hero caster
    spawn mark dummy team=2 x=3
    buff hero frost-nova stacks=2
    buff hero shatter
    wait 3500ms
    expect mark.maxHp - mark.hp == 135 && has(mark, "slow")

  long reach widens a nova: |
    spawn hero caster
    spawn mark dummy team=2 x=5.8
    buff hero frost-nova
    wait 3500ms
    expect mark.hp == mark.maxHp
    buff hero long-reach
    wait 3s
    expect mark.maxHp - mark.hp == 55

  quickening hastens a weapon: |
    spawn hero caster
    spawn mark dummy team=2 x=8
    buff hero quickening stacks=3
    buff hero meteor
    wait 2700ms
    expect mark.maxHp - mark.hp == 150 && stacks(mark, "burning") == 1

  a weapon's critical hit sets off a live wire: |
    spawn hero caster critChance=1 critMultiplier=2
    spawn mark dummy team=2 x=8
    buff hero storm-call
    buff hero live-wire
    wait 2600ms
    expect mark.maxHp - mark.hp == 2 * 180

  a blood pact heals by the health that vigor gave, and both outlast a death: |
    spawn hero caster
    spawn victim team=2
    buff hero vigor
    buff hero blood-pact
    kill hero
    revive hero
    set hero hp 100
    kill victim from=hero
    expect hero.maxHp == 1200 && hero.hp == 124

  a bloater bursts, unless it is killed first: |
    spawn hero dummy
    spawn first bloater team=2 x=1.5
    spawn second bloater team=2 x=-1.5
    wait 500ms
    kill second
    wait 1s
    expect !first.alive && hero.maxHp - hero.hp == 240
