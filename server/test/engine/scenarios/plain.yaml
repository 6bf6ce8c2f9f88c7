# Nothing goes stale, and the plain way to write a thing does the plain thing.
arenas:
  cage:
    width: 40
    height: 10
    walls: [{ x: 3, y: -2.7, width: 1, height: 4.6 }, { x: 3, y: 2.7, width: 1, height: 4.6 }]

units:
  imp: {}
  squire: { buffs: [loyal] }
  brawler: { graph: brawler }
  flail: { graph: flail }
  hound: { tree: hunt, sight: 12 }
  ogre: { tree: hunt, radius: 1 }

graphs:
  brawler:
    start: idle
    clips:
      idle: { loop: true, interrupts: [{ to: windup, when: pressed("attack") }] }
      windup: { length: 10t, next: swing }
      swing: { length: 3t, next: idle, hit: { reach: 2, do: [{ type: damage, amount: 10 }] } }
  flail: { extends: brawler, clips: { swing: { needs: none } } }

trees:
  hunt: { type: target, pick: nearest, child: { type: chase, within: 1.5 } }

buffs:
  stun: { duration: 5s, effects: [{ type: control, blocks: [move, attack, cast] }] }
  veil: { effects: [{ type: hidden }] }
  fury: { tags: [furious] }
  loyal: { effects: [{ type: immunity, damage: all, while: 'has(owner.summoner, "furious")' }] }
  guarded: { effects: [{ type: immunity, damage: all, while: count("imp") > 0 }] }
  rite:
    effects:
      - { type: periodic, every: 1s, do: [{ type: applyBuff, buff: fury }, { type: damage, amount: 100, to: { of: allies } }] }
  doom: { effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 5000 }] }] }
  itch: { effects: [{ type: periodic, every: 1s, do: [{ type: damage, amount: 10 }] }] }
  banner: { effects: [{ type: aura, buff: bold, radius: 5 }] }
  bold: { duration: 10s, effects: [{ type: stat, stat: attack, add: 10 * level }] }
  drum: { effects: [{ type: aura, buff: brisk, radius: 5 }] }
  brisk: { duration: 2s, refresh: keep }
  seeded: { vars: { cap: 3, twice: 2 * vars.cap }, maxStacks: vars.cap }

skills:
  call: { do: [{ type: summon, unit: imp }] }
  squire: { do: [{ type: summon, unit: squire }] }
  reap: { do: [{ type: kill, if: recipient.hp < 100, to: { of: enemies } }] }
  splash: { do: [{ type: damage, amount: aimed.attack + recipient.attack, to: { of: enemies, around: target, within: 3 } }] }
  toll: { mana: target.attack, do: [{ type: heal, amount: 1, to: source }] }
  backfire: { do: [{ type: telegraph, as: target, at: source, radius: 1, delay: 1t, do: [{ type: damage, amount: source.attack }] }] }

scenarios:
  a while hears of a summoner's change before the next step: |
    spawn a
    cast a squire
    buff a rite
    wait 1s
    expect squire.hp == 1000
  a while hears of a death before the next pulse: |
    spawn boss
    cast boss call
    buff @2 doom
    buff boss guarded
    buff boss itch
    wait 1s
    expect boss.hp == 990
  a buff cast over an aura's child ends in its own time, and the aura's is back: |
    spawn a
    spawn b x=1
    buff a banner
    wait 2t
    buff b bold level=2
    expect b.attack == 20
    wait 10s
    expect b.attack == 10
    place b 20 0
    wait 1t
    expect b.attack == 0
  a refresh that keeps the time does not keep an aura's for ever: |
    spawn a
    buff a drum
    wait 2t
    buff a brisk
    unbuff a drum
    wait 1s
    expect stacks(a, "brisk") == 1
    wait 1s
    expect stacks(a, "brisk") == 0
  a stronger aura takes over from a weaker cast: |
    spawn a
    buff a bold
    buff a banner level=3
    wait 1t
    expect a.attack == 30

  a stun during the windup stops the swing, unless the clip needs nothing: |
    spawn a brawler
    spawn f flail y=9
    spawn b team=2 x=1
    spawn c team=2 x=1 y=9
    press a attack
    press f attack
    wait 3t
    buff a stun
    buff f stun
    wait 1s
    expect b.hp == 1000 && c.hp == 990
  a monster that takes the nearest also answers an attacker beyond its sight: |
    spawn m hound team=2
    spawn p x=30
    damage m 1 from=p
    wait 2s
    expect m.x > 9
  it does not find a hidden one: |
    spawn m hound team=2
    spawn p x=15
    buff p veil
    damage m 1 from=p
    wait 2s
    expect m.x == 0
  a monster passes over one that it sees and cannot reach: |
    arena cage
    spawn m ogre team=2
    spawn near x=6
    spawn far x=-10
    wait 3s
    expect m.target == far && m.x < -8
  vars have their first values for the buff's own fields: |
    spawn a
    buff a seeded stacks=9
    expect stacks(a, "seeded") == 3 && varOf(a, "seeded", "twice") == 6
  a skill whose cost reads its target needs one: |
    spawn a maxMana=50
    spawn b attack=20
    cast a toll
    expect result == "badTarget"
    cast a toll b
    expect a.mana == 30
  as leaves source alone in a telegraph: |
    spawn a attack=10
    spawn b team=2 x=5 attack=300
    cast a backfire b
    wait 2t
    expect a.hp == 990

  recipient is each unit found: |
    spawn a
    spawn weak team=2 hp=50
    spawn well team=2
    cast a reap
    expect !weak.alive && well.alive
  aimed is the one aimed at: |
    spawn a
    spawn b team=2 x=9 attack=100
    spawn c team=2 x=10 attack=5
    cast a splash b
    expect b.hp == 800 && c.hp == 895
