# What belongs to a life, a fight or a side ends with it.
arenas:
  cell:
    width: 60
    height: 10
    walls: [{ x: 10, y: 0, width: 1, height: 10 }]

units:
  imp: {}
  newt: {}
  warden: { tree: still, leash: 10, buffs: [tally, familiar, ghosts] }
  hound: { tree: hunt, leash: 50, sight: 5 }
  stray: { tree: still }

trees:
  still: { type: wait, for: 100s }
  hunt: { type: target, pick: threat, child: { type: chase } }

items:
  ring: { slot: finger, effects: [{ type: trigger, event: damaged, cooldown: 10s, do: [{ type: heal, amount: 100 }] }] }
  band: { slot: finger }
  plate: { slot: chest, effects: [{ type: shield, amount: 100 }] }
  hood: { slot: head }
sets:
  monk: { items: [hood], effects: [{ type: trigger, event: damaged, cooldown: 10s, do: [{ type: heal, amount: 100 }] }] }

buffs:
  tally:
    vars: { hits: 0 }
    onRemove: [{ type: damage, amount: 500, to: { of: enemies } }]
    effects: [{ type: trigger, event: damaged, do: [{ type: setVar, var: hits, add: 1 }] }]
  familiar: { onAdd: [{ type: summon, unit: imp }] }
  ghosts: { onAdd: [{ type: summon, unit: newt, owned: false }] }
  charm: { duration: 2s, effects: [{ type: compel, tree: still, team: true }] }
  thrall: { duration: 60s, effects: [{ type: compel, tree: still, team: true }] }
  root: { duration: 60s, effects: [{ type: control, blocks: [move] }] }
  daze: { duration: 4s, diminishing: daze }
  newt: { duration: 500ms, effects: [{ type: transform, unit: newt }] }
  brand: { endsWithSource: true }
  reaper: { effects: [{ type: trigger, event: killed, do: [{ type: mana, amount: 1 }] }] }

skills:
  call: { do: [{ type: summon, unit: imp }] }
  brief: { do: [{ type: summon, unit: imp, for: 20s }] }
  horde: { do: [{ type: summon, unit: imp, count: 499 }] }
  cull: { do: [{ type: kill, to: { of: allies, count: 3 } }] }
  slay: { do: [{ type: kill }] }
  toss: { do: [{ type: knockback, distance: 10, over: 1s, height: 5 }] }
  fumes: { do: [{ type: zone, radius: 30, duration: 60s, bound: true, do: [{ type: damage, amount: 10 }] }] }

encounters:
  pit: { seats: [{ class: imp }], spawns: [{ unit: stray, x: 5 }] }

scenarios:
  a corpse is neither thrown further nor higher, and is not when it is revived: |
    spawn a
    spawn b team=2 x=1
    cast a toss b
    wait 3t
    kill b
    revive b
    wait 5t
    expect b.x < 2.1 && b.z < 1.5
  a bound zone does not outlive a death that is undone at once: |
    spawn a
    spawn b team=2 x=1
    cast a fumes
    kill a
    revive a
    wait 2s
    expect b.hp == 1000
  diminishing returns start again with a new life: |
    spawn a
    buff a daze
    buff a daze
    kill a
    revive a
    buff a daze
    expect remaining(a, "daze") == 4s

  a reset renews vars and the pets that it came with, and sets off nothing: |
    spawn m warden team=2
    spawn p x=-3
    damage m 10
    kill @2
    place m 12 0
    wait 4s
    expect varOf(m, "tally", "hits") == 0 && count("imp") == 1 && count("newt") == 1 && p.hp == 1000
  a reset ends its bound zones and buffs: |
    spawn m warden team=2
    spawn p x=-3
    cast m fumes
    buff p brand from=m
    place m 12 0
    wait 4s
    set p hp 1000
    wait 2s
    expect p.hp == 1000 && stacks(p, "brand") == 0
  a reset fills the shield of its gear: |
    spawn m warden team=2
    equip m plate
    damage m 500
    place m 12 0
    wait 4s
    expect m.shield == 100
  on its way home it is not hurt, killed, held or thrown: |
    spawn m warden team=2
    spawn p x=-3
    place m 12 0
    wait 1t
    damage m 5000 from=p
    cast p slay m
    cast p toss m
    buff m root from=p
    expect result == "immune" && m.hp == 1000
    wait 2500ms
    expect !m.returning && m.x == 0
  one that was rooted before it turned for home is put there: |
    spawn m warden team=2
    buff m root
    place m 12 0
    wait 3s
    expect !m.returning && m.x == 0 && can(m, "move")
  one that is walled off from home is put there: |
    arena cell
    spawn m warden team=2
    place m 15 0
    wait 1s
    expect !m.returning && m.x == 0
  a change of form does not end the way home: |
    spawn m warden team=2 hp=500
    place m 12 0
    wait 1s
    buff m newt
    wait 3s
    expect m.x == 0 && m.hp == 1000
  it resets when its last attacker is dead, and not before: |
    spawn m hound team=2
    spawn p x=8
    spawn q x=9
    damage m 100 from=p
    damage m 100 from=q
    wait 1s
    kill p
    wait 1s
    expect m.hp == 800 && !m.returning
    kill q
    wait 3s
    expect m.hp == 1000 && m.x == 0
  a unit with no leash keeps its wounds: |
    spawn m stray team=2
    spawn p x=8
    damage m 100 from=p
    kill p
    wait 3s
    expect m.hp == 900

  a pet changes sides with its master, and back: |
    spawn p
    spawn witch team=2 x=3
    cast p call
    buff p charm from=witch
    expect @3.team == 2
    wait 2s
    expect @3.team == 1
  a thrall changes sides with whoever charmed it: |
    spawn p
    spawn witch team=2 x=3
    spawn king team=3 x=6
    buff p thrall from=witch
    buff witch charm from=king
    expect p.team == 3
    wait 2s
    expect p.team == 2
  a bound zone changes sides with its caster: |
    spawn p
    spawn friend x=1
    spawn witch team=2 x=3
    cast p fumes
    buff p charm from=witch
    wait 1s
    expect friend.hp == 990 && witch.hp == 1000
  killing an ally, or a friend who is charmed, earns nothing: |
    spawn a maxMana=9 mana=0
    spawn b x=1
    spawn c x=2
    spawn witch team=2 x=3
    buff a reaper
    buff c charm from=witch
    kill b from=a
    kill c from=a
    expect a.kills == 0 && a.mana == 0
    kill witch from=a
    expect a.kills == 1 && a.mana == 1
  a second death restarts a corpse's timer: |
    spawn a
    cast a call
    kill @2
    wait 4s
    revive @2
    kill @2
    wait 4s
    revive @2
    expect result == "ok"
  a revived summon still leaves when its time is up: |
    spawn a
    cast a brief
    kill @2
    revive @2
    wait 19s
    expect count("imp") == 1
    wait 1s
    expect count("imp") == 0
  a pet does not keep its dead master's team in the battle: |
    encounter pit
    cast stray call
    kill stray
    wait 1t
    damage @1 1
    expect result == "ended"
  corpses give way to new units: |
    spawn a
    cast a horde
    cast a cull
    cast a call
    cast a call
    expect count("imp") == 498

  an item that is put back on, also after another, is still cooling down: |
    spawn a
    equip a ring
    damage a 200
    equip a band
    equip a ring
    damage a 200
    expect a.hp == 700
    wait 10s
    damage a 200
    expect a.hp == 600
  so is a set: |
    spawn a
    equip a hood
    damage a 200
    unequip a hood
    damage a 100
    equip a hood
    damage a 100
    expect a.hp == 700
  an item's shield is not refilled by putting it back on: |
    spawn a
    equip a plate
    damage a 60
    unequip a plate
    expect a.shield == 0
    equip a plate
    expect a.shield == 40
