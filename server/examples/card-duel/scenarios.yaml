scenarios:
  turns alternate, and each brings a crystal and a card: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob
    deck ann ox
    deck bob mote ox
    expect ann.onTurn && ann.mana == 1 && bob.mana == 0
    endturn
    expect bob.onTurn && bob.mana == 1 && holds(bob, "mote") == 1 && bob.deck == 1
    endturn
    expect ann.onTurn && ann.mana == 2 && ann.hand == 1

  a refused card costs nothing: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob
    give ann ox slinger
    give bob mote
    play bob mote
    expect result == "cannotAct"
    play ann mote
    expect result == "absent"
    play ann ox
    expect result == "noMana"
    play ann slinger
    expect result == "badTarget" && ann.mana == 1 && ann.hand == 2

  minions wait a turn, attack once, and trade blows: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    give ann ox
    give bob ox
    play ann ox
    attack ox bob
    expect result == "cooldown"
    endturn
    play bob ox
    endturn
    attack ox ox2
    expect ox.hp == 1 && ox2.hp == 1
    attack ox ox2
    expect result == "cooldown"

  the crow gains attack whenever any minion dies: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    give ann crow mote
    give bob mote hail
    play ann crow
    play ann mote
    endturn
    play bob mote
    play bob hail
    expect !mote.alive && !mote2.alive && crow.attack == 3

  the pyre costs one less for each minion that died this turn, and never below 0: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    give ann mote mote mote mote slinger hail pyre
    play ann mote
    play ann mote
    play ann mote
    play ann mote
    expect cost(ann, "pyre") == 3
    play ann slinger mote
    expect cost(ann, "pyre") == 2
    play ann hail
    expect fallen == 5 && cost(ann, "pyre") == 0 && ann.mana == 8
    play ann pyre bob
    expect ann.mana == 8 && bob.hp == 25
    endturn
    expect cost(bob, "pyre") == 3

  the mourner draws for a friendly minion, not for an enemy or itself: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    deck ann ox ox ox
    give ann mourner mote
    give bob mote hail pyre
    play ann mourner
    play ann mote
    endturn
    play bob mote
    play bob hail
    expect ann.hand == 1
    play bob pyre mourner
    expect !mourner.alive && ann.hand == 1

  a reprieve waits for the enemy's turn, and works once: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    give ann reprieve mote slinger ox
    give bob pyre pyre
    play ann reprieve
    play ann mote
    play ann slinger mote
    expect !mote.alive
    play ann ox
    endturn
    play bob pyre ox
    expect ox.alive && ox.hp == 1 && fallen == 1
    play bob pyre ox
    expect !ox.alive

  a minion that returns starts afresh, with its card's effects: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    give ann reprieve crow mote slinger
    give bob pyre pyre
    play ann reprieve
    play ann crow
    play ann mote
    play ann slinger mote
    expect crow.attack == 2
    endturn
    play bob pyre crow
    expect crow.hp == 1 && crow.attack == 1
    play bob pyre slinger
    expect crow.attack == 2

  a deathrattle summons, up to a full board: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    give ann puffball ox ox mote mote mote mote mote pyre
    play ann puffball
    play ann ox
    play ann mote
    play ann mote
    play ann mote
    play ann mote
    play ann mote
    play ann ox
    expect result == "full"
    play ann pyre puffball
    expect ann.board == 7 && mote6.alive

  an empty deck hurts more each time, until the duel ends: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    set bob hp 6
    draw bob
    draw bob
    expect bob.hp == 3
    endturn
    expect !bob.alive
    endturn
    expect result == "ended"

  an eleventh card is lost: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    give ann mote mote mote mote mote mote mote mote mote mote
    deck ann ox
    draw ann
    expect ann.hand == 10 && ann.deck == 0 && holds(ann, "ox") == 0

  a tree can play a side: |
    spawn ann hero
    spawn bob automaton team=2
    duel ann bob mana=10
    deck ann mote mote
    deck bob mote ox
    shuffle bob
    endturn
    wait 1t
    expect ann.onTurn && bob.board == 1
    endturn
    wait 1t
    expect bob.board == 2 && ann.hp < 30

  every event reaches a trigger: |
    spawn ann hero
    spawn bob hero team=2
    duel ann bob mana=10
    buff bob witness
    deck ann mote mote
    give ann slinger puffball reprieve salve gamble ox
    give bob pyre
    play ann puffball
    play ann slinger puffball
    expect stacks(bob, "play") == 2 && stacks(bob, "battlecry") == 1 && stacks(bob, "deathrattle") == 1
    expect stacks(bob, "summoned") == 4 && stacks(bob, "damaged") == 1 && stacks(bob, "died") == 1
    play ann reprieve
    play ann salve ann
    expect stacks(bob, "spellCast") == 2 && stacks(bob, "spellHit") == 1 && stacks(bob, "healed") == 1
    play ann gamble
    expect stacks(bob, "discard") == 1 && stacks(bob, "draw") == 2
    endturn
    expect stacks(bob, "turnEnd") == 1 && stacks(bob, "turnStart") == 1 && stacks(bob, "fatigue") == 1
    play bob pyre slinger
    expect stacks(bob, "secret") == 1

# The witness gains a stack of an event's own buff each time it hears that event.
buffs:
  witness:
    effects:
      - { type: trigger, event: draw, of: anyone, do: [{ type: applyBuff, buff: draw }] }
      - { type: trigger, event: discard, of: anyone, do: [{ type: applyBuff, buff: discard }] }
      - { type: trigger, event: play, of: anyone, do: [{ type: applyBuff, buff: play }] }
      - { type: trigger, event: spellCast, of: anyone, do: [{ type: applyBuff, buff: spellCast }] }
      - { type: trigger, event: spellHit, of: anyone, do: [{ type: applyBuff, buff: spellHit }] }
      - { type: trigger, event: turnStart, of: anyone, do: [{ type: applyBuff, buff: turnStart }] }
      - { type: trigger, event: turnEnd, of: anyone, do: [{ type: applyBuff, buff: turnEnd }] }
      - { type: trigger, event: summoned, of: anyone, do: [{ type: applyBuff, buff: summoned }] }
      - { type: trigger, event: died, of: anyone, do: [{ type: applyBuff, buff: died }] }
      - { type: trigger, event: damaged, of: anyone, do: [{ type: applyBuff, buff: damaged }] }
      - { type: trigger, event: healed, of: anyone, do: [{ type: applyBuff, buff: healed }] }
      - { type: trigger, event: secret, of: anyone, do: [{ type: applyBuff, buff: secret }] }
      - { type: trigger, event: fatigue, of: anyone, do: [{ type: applyBuff, buff: fatigue }] }
      - { type: trigger, event: battlecry, of: anyone, do: [{ type: applyBuff, buff: battlecry }] }
      - { type: trigger, event: deathrattle, of: anyone, do: [{ type: applyBuff, buff: deathrattle }] }
  draw: { maxStacks: 99 }
  discard: { maxStacks: 99 }
  play: { maxStacks: 99 }
  spellCast: { maxStacks: 99 }
  spellHit: { maxStacks: 99 }
  turnStart: { maxStacks: 99 }
  turnEnd: { maxStacks: 99 }
  summoned: { maxStacks: 99 }
  died: { maxStacks: 99 }
  damaged: { maxStacks: 99 }
  healed: { maxStacks: 99 }
  secret: { maxStacks: 99 }
  fatigue: { maxStacks: 99 }
  battlecry: { maxStacks: 99 }
  deathrattle: { maxStacks: 99 }
