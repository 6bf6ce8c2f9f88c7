# Where one rule meets another.
stats:
  攻击: { default: 3 }
  speed: { max: 8 }

buffs:
  中毒: { duration: 50ms, effects: [{ type: stat, stat: 攻击, add: 1 }] }
  fast: { effects: [{ type: stat, stat: speed, multiply: 3 }] }
  reborn: { onRemove: [{ type: revive, hp: 300, if: 'reason == "death"' }] }
  might: { maxStacks: 99, effects: [{ type: stat, stat: attack, add: 20 }] }
  second: { effects: [{ type: trigger, event: died, do: [{ type: revive, hp: 100 }] }] }
  parting: { onRemove: [{ type: damage, amount: 7 }] }
  greeting: { onAdd: [{ type: heal, amount: 50 }] }
  giant: { effects: [{ type: stat, stat: maxHp, add: 1000 }] }
  bulk: { effects: [{ type: stat, stat: attack, add: owner.defense }] }
  lent: { snapshot: true, effects: [{ type: stat, stat: attack, add: 50% * source.attack }] }
  borrowed: { effects: [{ type: stat, stat: attack, add: 50% * source.attack }] }
  sealed:
    snapshot: true
    effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: source.attack }] }]
  veiled: { effects: [{ type: hidden }] }
  shy: { effects: [{ type: hidden, revealWithin: '1 + nearby(owner, "enemies", 9)' }] }
  faint: { effects: [{ type: hidden, revealWithin: 0.3 }] }
  provoked: { duration: 9s, perSource: true, effects: [{ type: taunt }] }
  rot: { duration: 3s, effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 600 }] }] }
  mending:
    effects: [{ type: periodic, every: 1s, while: owner.hp < 500, do: [{ type: heal, amount: 10 }] }]
  halo: { effects: [{ type: aura, buff: might, radius: 0.3 }] }
  wary: { effects: [{ type: trigger, event: damaged, if: event.skill, do: [{ type: applyBuff, buff: might }] }] }
  spiky: { effects: [{ type: trigger, event: damaged, do: [{ type: damage, amount: 1, to: event.source }] }] }
  fork:
    effects:
      - { type: trigger, event: healed, reentrant: true, do: [{ type: heal, amount: 1 }, { type: heal, amount: 1 }] }
  again: { duration: 0, onRemove: [{ type: applyBuff, buff: again }] }
  undying:
    keepOnDeath: true
    effects: [{ type: trigger, event: died, do: [{ type: revive, hp: 1 }, { type: damage, amount: 5 }] }]
  renewing:
    effects:
      - { type: trigger, event: damaged, charges: 1, do: [{ type: applyBuff, buff: renewing, if: owner.hp > 985 }] }
  late:
    effects:
      - { type: shield, amount: 30, order: 600 + 50 }
      - { type: damageTaken, multiply: 0.5, if: 'event.school == "pure" ? event.crit : 1' }

units:
  phoenix: { buffs: [reborn, might, giant] }
  host: { buffs: [giant, greeting] }
  veteran: { buffs: [might, might] }
  hedgehog: { buffs: [spiky] }

skills:
  execute: { if: target.hp < 2000, do: [{ type: damage, amount: 10 }] }
  rested: { if: source.hp < 10, do: [{ type: damage, amount: 10 }] }
  strike: { needs: attack, do: [{ type: damage, amount: 10 }] }
  shove: { do: [{ type: knockback, distance: 1 }] }
  near: { range: 0.3, do: [{ type: damage, amount: 10, to: { of: enemies, within: 0.3 } }, { type: damage, amount: 1 }] }
  rouse:
    do:
      - { type: applyBuff, buff: might, to: source, stacks: 57% * 100 }
      - { type: adjust, buff: might, to: source, stacks: -29% * 100 }
  census:
    do:
      - type: each
        in: { of: enemies }
        do: [{ type: each, in: { of: allies }, do: [], else: [{ type: damage, amount: 5 + found }] }]
  greedy: { charges: '1 + charges(source, "greedy")', cooldown: 1s, do: [] }

scenarios:
  ids may be in any script, and a pack may bound a built-in stat: |
    spawn 英雄
    buff 英雄 中毒
    buff 英雄 fast
    expect 英雄.攻击 == 4 && remaining(英雄, "中毒") == 2t && 英雄.speed == 8

  revived by an onRemove, a unit has its template's buffs and the hp that it was given: |
    spawn a phoenix
    kill a
    expect a.alive && a.attack == 20 && a.maxHp == 2000 && a.hp == 300

  buffs that go and come around a revive hurt and heal, but do not scale its hp: |
    spawn a host
    buff a second
    buff a parting
    kill a
    expect a.hp == 143 && a.maxHp == 2000
    kill a
    revive a
    expect a.hp == 2000

  a template that lists a buff twice applies it twice: |
    spawn a veteran
    expect stacks(a, "might") == 2

  a snapshot does not feed on itself: |
    spawn a attack=100
    buff a lent
    buff a lent
    expect a.attack == 150

  a snapshot's steps see the whole stat: |
    spawn a attack=100 defense=50
    spawn b team=2
    buff a bulk
    buff b sealed from=a
    unbuff a bulk
    wait 1s
    expect b.hp == 850

  a modifier does not jump when its source leaves: |
    spawn a attack=100 defense=100
    spawn b
    buff a bulk
    buff b borrowed from=a
    despawn a
    expect b.attack == 50 && a.attack == 200

  a source that has left still earns the kill: |
    spawn a
    spawn b team=2
    buff b rot from=a
    despawn a
    wait 2s
    expect !b.alive && a.kills == 1

  a condition about a missing or hidden target gives badTarget, and any other comes first: |
    spawn a
    spawn b team=2 x=3
    buff b veiled
    cast a execute b
    expect result == "badTarget"
    cast a execute
    expect result == "badTarget"
    cast a rested b
    expect result == "unmet"

  a refresh does not make a taunt the newest: |
    spawn a
    spawn first team=2
    spawn second team=2
    buff a provoked from=first
    buff a provoked from=second
    buff a provoked from=first
    cast a strike first
    expect result == "taunted"
    kill second
    cast a strike first
    expect result == "ok"

  a pulse lands when its effect is switched on earlier in that tick: |
    spawn a
    buff a rot
    buff a mending
    wait 1s
    expect a.hp == 410

  every range is inclusive, whatever the arithmetic leaves: |
    spawn a x=0.1
    spawn b team=2 x=0.4
    spawn c x=0.4
    buff a halo
    buff b faint
    cast a near b
    wait 1t
    expect b.hp == 989 && c.attack == 20

  a count that falls a hair short is still whole: |
    spawn a
    cast a rouse
    expect stacks(a, "might") == 28

  a knockback follows the line from the actor: |
    spawn a
    spawn b team=2 x=3 y=4
    cast a shove b
    expect b.x == 3.6 && b.y == 4.8

  a hit that no skill began has an empty skill, which does not hold: |
    spawn a
    spawn b hedgehog team=2
    buff a wary
    cast a strike b
    expect a.hp == 999 && a.attack == 0
    cast b strike a
    expect a.attack == 20

  an order may be a formula, and a condition counts as a number in a choice: |
    spawn a
    buff a late
    damage a 100
    expect a.hp == 980
    damage a 100 school=pure
    expect a.hp == 880

  found is 0 in else, even inside another each: |
    spawn a
    spawn b team=2
    cast a census
    expect b.hp == 995

  a formula that comes back to itself has an answer: |
    spawn a
    spawn b team=2 x=5
    buff a shy
    buff b shy
    cast a strike b
    expect result == "badTarget"
    cast a greedy
    expect result == "ok"

  a refresh inside a trigger's last charge saves the buff: |
    spawn a
    buff a renewing
    damage a 10
    expect stacks(a, "renewing") == 1
    damage a 10
    expect stacks(a, "renewing") == 0

  loops of heals, removals and revives are all cut: |
    spawn a
    buff a fork
    heal a 1
    buff a again
    buff a undying
    kill a
    wait 1s
    expect !a.alive && stacks(a, "again") == 0
