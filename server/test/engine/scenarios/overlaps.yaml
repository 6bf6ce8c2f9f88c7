# Auras, shared hits, shields and charges, at 20 ticks a second.
settings: { tickRate: 20 }

buffs:
  might: { maxStacks: 9, effects: [{ type: stat, stat: attack, add: 20 * stacks }] }
  halo: { effects: [{ type: aura, buff: child, radius: 5, affects: enemies }] }
  child: { duration: 1s, tags: [debuff], onAdd: [{ type: damage, amount: 1 }], onRemove: [{ type: damage, amount: 10, if: 'reason == "outOfRange"' }], effects: [{ type: stat, stat: attack, add: source.attack }] }
  stagger:
    effects: [{ type: intercept, event: damage, if: '!event.periodic', take: 40% * event.amount, do: [{ type: applyBuff, buff: debt, vars: { owed: event.taken } }] }]
  debt: { duration: 2s, refresh: independent, maxStacks: 2, vars: { owed: 0 }, effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: vars.owed / 2, school: pure }] }] }
  half: { effects: [{ type: shield, amount: 10.5 }] }
  two: { effects: [{ type: shield, amount: 10, school: magic }, { type: stat, stat: maxHp, add: 1000 }] }
  charm: { duration: 1s, effects: [{ type: compel, tree: t, team: true }] }
  allyhalo: { effects: [{ type: aura, buff: might, radius: 5, affects: allies }] }
  oath: { perSource: true, effects: [{ type: share, portion: 50% }] }
  vamp: { effects: [{ type: trigger, event: dealtDamage, do: [{ type: heal, amount: event.amount }] }, { type: damageDealt, multiply: 2 }] }
  lowpri: { exclusive: g, duration: 5s, onAdd: [{ type: heal, amount: 1 }], effects: [{ type: shield, amount: 10 }] }
  hipri: { exclusive: g, priority: 1, effects: [{ type: shield, amount: 20 }] }
  multi: { effects: [{ type: trigger, event: damaged, charges: 2, reentrant: true, do: [{ type: damage, amount: 1 }] }], onRemove: [{ type: damage, amount: 100, if: 'reason == "depleted"' }] }
  nested: { effects: [{ type: trigger, event: damaged, charges: 1, reentrant: true, do: [{ type: damage, amount: 1 }, { type: damage, amount: 'stacks(owner, "nested")' }] }] }
  cs: { effects: [{ type: trigger, event: cast, do: [{ type: cast, skill: free, to: event.target }] }] }

trees: { t: { type: wait, for: 9s } }

skills:
  free: { charges: 2, cooldown: 1s, do: [{ type: damage, amount: 1 }] }
  give: { do: [{ type: adjust, to: source, skill: free, charges: 5 }] }

scenarios:
  an aura's child follows the oldest provider, and comes back after a dispel: |
    spawn p attack=1
    spawn q attack=2
    spawn b team=2
    buff q halo
    buff p halo
    expect stacks(b, "child") == 0
    wait 3s
    expect b.attack == 2 && b.hp == 999
    despawn q
    wait 1t
    expect b.attack == 1 && b.hp == 999
    dispel b debuff
    wait 1t
    expect b.hp == 998
    unbuff p halo
    expect stacks(b, "child") == 1
    wait 1t
    expect b.hp == 988

  each independent stack keeps its own vars: |
    spawn a
    buff a stagger
    damage a 100
    wait 1s
    damage a 200
    wait 3s
    expect a.hp == 700

  a shield is whole, and its buff ends after the hp has changed: |
    spawn a
    buff a half
    expect a.shield == 11
    spawn b
    buff b two
    damage b 110 school=magic
    expect b.hp == 950

  a charmed unit's aura changes sides, and death ends the charm: |
    spawn a
    spawn w team=2
    spawn f
    buff a allyhalo
    buff a charm from=w
    wait 1t
    expect w.attack == 20 && f.attack == 0
    kill a
    revive a
    cast a free w
    expect result == "ok"

  each shared part is the attacker's own hit, without its bonuses again: |
    spawn a
    spawn g1
    spawn g2 defense=100
    spawn e team=2
    set e hp 1
    buff e vamp
    buff a oath from=g1
    buff a oath from=g2
    damage a 100 from=e
    expect a.hp == 950 && g1.hp == 900 && g2.hp == 975 && e.hp == 176

  a shield that waits underneath takes no part in the hit that uncovers it: |
    spawn a
    buff a lowpri
    buff a hipri
    damage a 25
    expect a.hp == 995 && a.shield == 10

  a reentrant trigger ends its buff once, after its outermost steps: |
    spawn a
    buff a multi
    damage a 1
    expect a.hp == 897
    spawn b
    buff b nested
    damage b 1
    expect b.hp == 997

  a cast from a trigger spends a charge, and charges stop at the cap: |
    spawn a
    spawn b team=2
    buff a cs
    cast a free b
    expect b.hp == 998
    cast a give
    unbuff a cs
    cast a free b
    cast a free b
    cast a free b
    expect result == "cooldown" && b.hp == 996
