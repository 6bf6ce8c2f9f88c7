# How the heroes move and fight. `fray graph hero` draws it, and `fray frames hero` times it.
# Conditions read only the controls and the body, so a client predicts every move but the reactions.
graphs:
  hero:
    start: idle
    opening: ready
    death: death
    any:
      - { to: hurt, when: wasHit }
      - { to: block, when: wasBlocked }
    clips:
      ready: { like: idle, length: 20t, next: idle }
      idle:
        loop: true
        interrupts:
          - { to: drop, when: "!grounded" }
          - { to: dodge, when: pressed("dodge") }
          - { to: rise, when: pressed("jump") }
          - { to: dash-startup, when: pressed("attack") && stick > 0 }
          - { to: slash-startup, when: pressed("attack") }
          - { to: guard, when: held("guard") }
          - { to: walk, when: stick > 0 }
      walk:
        loop: true
        needs: move
        interrupts:
          - { to: drop, when: "!grounded" }
          - { to: dodge, when: pressed("dodge") }
          - { to: rise, when: pressed("jump") }
          - { to: dash-startup, when: pressed("attack") && stick > 0 }
          - { to: slash-startup, when: pressed("attack") }
          - { to: guard, when: held("guard") }
          - { to: idle, when: stick == 0 }

      # Nothing in the air leads to `rise`, so there is no double jump. The air attack leads to `drop`,
      # which has no attack, so there is one to a jump.
      rise:
        tags: [air]
        loop: true
        needs: move
        jump: 8
        interrupts:
          - { to: air-attack, when: pressed("attack") }
          - { to: fall, when: falling }
      fall:
        tags: [air]
        loop: true
        interrupts:
          - { to: idle, when: grounded }
          - { to: air-attack, when: pressed("attack") }
      air-attack:
        tags: [air, attack]
        length: 6t
        needs: attack
        next: drop
        hit:
          reach: 2.2
          tags: [attack]
          hitstun: 10t
          blockstun: 5t
          do: [{ type: damage, amount: 70% * source.attack }]
      drop:
        tags: [air]
        loop: true
        interrupts: [{ to: idle, when: grounded }]

      # The combo. A swing that lands can be cancelled into the next; a roll cancels any recovery but the last.
      slash-startup: { tags: [attack], length: 4t, needs: attack, move: 30%, turn: false, face: enemy, next: slash }
      slash:
        like: slash-startup
        length: 2t
        face: none
        next: slash-recovery
        hit:
          reach: 2.5
          arc: 130
          tags: [attack]
          hitstun: 12t
          blockstun: 6t
          hitstop: 1t
          do: [{ type: damage, amount: 50% * source.attack }]
      slash-recovery:
        tags: [attack]
        length: 9t
        move: 30%
        next: idle
        interrupts:
          - { to: backslash-startup, when: pressed("attack") && connected, after: 3t }
          - { to: dodge, when: pressed("dodge") }
      backslash-startup: { like: slash-startup, next: backslash }
      backslash:
        like: slash
        next: backslash-recovery
        hit:
          reach: 2.5
          arc: 130
          tags: [attack]
          hitstun: 14t
          blockstun: 6t
          hitstop: 1t
          do: [{ type: damage, amount: 60% * source.attack }]
      backslash-recovery:
        tags: [attack]
        length: 10t
        move: 30%
        next: idle
        interrupts:
          - { to: finisher-startup, when: pressed("attack") && connected, after: 3t }
          - { to: dodge, when: pressed("dodge") }
      finisher-startup: { like: slash-startup, length: 8t, move: 0, superArmor: true, next: finisher }
      finisher:
        like: slash
        length: 3t
        move: 0
        superArmor: true
        next: finisher-recovery
        hit:
          reach: 2.8
          arc: 200
          tags: [attack]
          hitstun: 20t
          blockstun: 12t
          hitstop: 3t
          do: [{ type: damage, amount: source.attack }]
      finisher-recovery: { tags: [attack], length: 14t, move: 0, next: idle }

      dash-startup: { tags: [attack], length: 3t, needs: attack, move: 0, face: stick, dash: 8, next: dash-attack }
      dash-attack:
        like: dash-startup
        length: 4t
        face: none
        next: dash-recovery
        hit:
          reach: 2.4
          arc: 120
          tags: [attack]
          hitstun: 12t
          blockstun: 4t
          do: [{ type: damage, amount: 60% * source.attack }]
      dash-recovery: { like: slash-recovery, length: 11t }

      dodge:
        length: 12t
        needs: move
        busy: true
        move: 0
        face: stick
        dash: 10
        invulnerable: { before: 9t }
        next: dodge-recovery
      dodge-recovery: { length: 8t, move: 40%, next: idle }

      guard:
        loop: true
        needs: move
        move: 30%
        turn: false
        face: enemy
        guard: { arc: 180, damage: 25% }
        interrupts:
          - { to: dodge, when: pressed("dodge") }
          - { to: idle, when: '!held("guard")' }
      block: { length: 6t, stun: true, busy: true, move: 0, guard: { arc: 180, damage: 25% }, next: guard }
      hurt: { length: 8t, stun: true, busy: true, move: 0, next: idle }
      death: { loop: true }

      # A class's spells are clips `like` these two, with a `finish` or a `pulse` of their own.
      # Control that blocks casting breaks them, and so does a hit or a roll.
      casting:
        tags: [cast]
        length: 1s
        needs: cast
        busy: true
        move: 40%
        turn: false
        face: target
        next: idle
        interrupts: [{ to: dodge, when: pressed("dodge") }]
      channelling: { like: casting, tags: [cast, channel], length: 3s, move: 0 }

  # One more jump in the air. `flip` and `tumble` do not lead back to it.
  acrobat:
    extends: hero
    clips:
      rise:
        interrupts: [{ to: flip, when: pressed("jump") }]
      fall:
        interrupts: [{ to: flip, when: pressed("jump") && !grounded }]
      flip:
        tags: [air]
        loop: true
        needs: move
        jump: 7
        interrupts:
          - { to: air-attack, when: pressed("attack") }
          - { to: tumble, when: falling }
      tumble:
        tags: [air]
        loop: true
        interrupts:
          - { to: idle, when: grounded }
          - { to: air-attack, when: pressed("attack") }

  # A scratch does not break a spell: it takes a tenth of a hero's health.
  caster:
    extends: hero
    clips:
      casting: { poise: 120 }
