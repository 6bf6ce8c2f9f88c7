# Each rule of the heroes' graph, and each relation between their poses.
units:
  recruit:
    name: Recruit
    icon: 🔰
    description: A hero with no class, and no tree to move it.
    graph: hero
    poses: hero
    radius: 0.45
    stats: { attack: 100 }

scenarios:
  a hero opens with a flourish, then stands, walks and stops: |
    spawn hero recruit
    expect hero.clip == "ready"
    wait 20t
    expect hero.clip == "idle"
    stick hero 1 0
    wait 1s
    expect hero.clip == "walk" && hero.x == hero.speed
    stick hero 0 0
    wait 1t
    expect hero.clip == "idle"

  a jump rises, falls and lands: |
    spawn hero recruit
    press hero jump
    wait 5t
    expect hero.clip == "rise" && hero.z > 0.9
    wait 10t
    expect hero.clip == "fall"
    wait 7t
    expect hero.clip == "idle" && hero.z == 0

  there is no double jump: |
    spawn hero recruit
    press hero jump
    wait 11t
    press hero jump
    wait 4t
    expect hero.clip == "fall"

  the ranger jumps twice, but not three times: |
    spawn hero ranger
    press hero jump
    wait 11t
    press hero jump
    wait 9t
    expect hero.z > 2
    press hero jump
    wait 4t
    expect hero.clip == "tumble"

  a jump has one air attack, on the attack button: |
    spawn hero recruit
    spawn foe team=2 x=1
    press hero jump
    wait 2t
    press hero attack
    wait 1t
    expect hero.clip == "air-attack" && foe.hp < 1000
    wait 6t
    press hero attack
    wait 4t
    expect hero.clip == "drop"
    wait 1s
    press hero jump
    wait 2t
    press hero attack
    wait 1t
    expect hero.clip == "air-attack"

  a hit in the air gives no second air attack: |
    spawn hero recruit
    press hero jump
    wait 1t
    press hero attack
    wait 1t
    damage hero 1
    wait 9t
    press hero attack
    wait 4t
    expect hero.clip == "drop"

  a ground attack has startup, active and recovery clips, and turns to its enemy: |
    spawn hero recruit
    spawn foe team=2 x=-2
    press hero attack
    wait 4t
    expect hero.clip == "slash-startup" && foe.hp == 1000
    wait 1t
    expect hero.clip == "slash" && foe.hp < 1000
    wait 3t
    expect hero.clip == "slash-recovery"
    wait 9t
    expect hero.clip == "idle"

  swings that land chain into a combo of three: |
    spawn hero recruit
    spawn foe team=2 x=2 maxHp=100000
    press hero attack
    wait 9t
    press hero attack
    wait 2t
    expect hero.clip == "backslash-startup"
    wait 8t
    press hero attack
    wait 2t
    expect hero.clip == "finisher-startup"
    wait 14t
    press hero attack
    wait 4t
    expect hero.clip == "finisher-recovery"

  a swing that misses does not chain: |
    spawn hero recruit
    press hero attack
    wait 9t
    press hero attack
    wait 4t
    expect hero.clip == "slash-recovery"

  a roll cancels a recovery, hit or miss, but not a startup: |
    spawn hero recruit
    press hero attack
    wait 3t
    press hero dodge
    wait 3t
    expect hero.clip == "slash"
    wait 1t
    expect hero.clip == "dodge"

  the finisher has super armor: |
    spawn hero recruit
    spawn foe team=2 x=2 maxHp=100000
    press hero attack
    wait 9t
    press hero attack
    wait 10t
    press hero attack
    wait 2t
    damage hero 10 from=foe
    wait 1t
    expect hero.clip == "finisher-startup" && hero.hp < hero.maxHp

  attacking with the stick held is a dash attack: |
    spawn hero recruit
    spawn foe team=2 y=4
    stick hero 0 1
    press hero attack
    wait 7t
    expect hero.clip == "dash-attack" && hero.y > 1.8 && foe.hp < 1000

  a roll covers ground, and is invulnerable until near its end: |
    spawn hero recruit
    stick hero -1 0
    press hero dodge
    wait 9t
    damage hero 100
    expect hero.hp == hero.maxHp
    wait 3t
    expect hero.x == -4
    damage hero 100
    expect hero.hp < hero.maxHp

  a guard turns a hit into blockstun: |
    spawn hero recruit
    spawn foe team=2 x=-2
    hold hero guard
    wait 1t
    damage hero 100 from=foe
    wait 1t
    expect hero.clip == "block" && hero.hp == 975
    release hero guard
    wait 6t
    expect hero.clip == "idle"

  a swing holds its victim in hitstun: |
    spawn hero recruit
    spawn foe recruit team=2 x=2
    press hero attack
    wait 18t
    expect hero.clip == "idle" && foe.clip == "hurt"
    wait 1t
    expect foe.clip == "idle"

  a stun breaks a hero's swing: |
    spawn hero recruit
    spawn foe team=2 x=2
    press hero attack
    wait 2t
    buff hero stun from=foe
    wait 10t
    expect hero.clip == "idle" && foe.hp == 1000

  a hero lies dead until revived: |
    spawn hero recruit
    kill hero
    press hero jump
    wait 1s
    expect hero.clip == "death" && hero.z == 0
    revive hero
    expect hero.clip == "idle"

  combat comes first in a pose: |
    spawn hero recruit
    spawn friend x=2
    spawn foe team=2 x=8
    wait 200ms
    expect pose(hero, "head") == "glancing-at-ally"
    damage foe 1 from=hero
    wait 200ms
    expect pose(hero, "head") == "watching-enemy" && pose(hero, "arms") == "on-guard"
    wait 5s
    expect pose(hero, "head") == "glancing-at-ally" && pose(hero, "arms") == ""

  a hero near death limps, and is not playful: |
    spawn hero recruit
    spawn friend x=2
    set hero hp 1
    wait 200ms
    expect pose(hero, "face") == "near-death" && pose(hero, "legs") == "limping" && pose(hero, "head") == ""

  the water poses wait for water: |
    arena lair
    spawn hero recruit x=-5 y=6
    wait 200ms
    expect pose(hero, "arms") == "" && pose(hero, "legs") == ""
    stick hero 0 1
    wait 1s
    expect pose(hero, "legs") == "wading"
    stick hero 0 0
    wait 200ms
    expect pose(hero, "arms") == "splashing" && pose(hero, "legs") == ""

  a hero trails a hand along a wall: |
    arena lair
    spawn hero recruit x=-20 y=15.5
    stick hero 1 0
    wait 200ms
    expect pose(hero, "arms") == "trailing-hand"
