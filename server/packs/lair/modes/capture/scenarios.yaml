# Plain units have no tree, so they stay where they are put. The seats' trees reach no shrine in the first 4 s.
scenarios:
  two take a shrine twice as fast as one, and it scores each second: |
    encounter capture
    spawn a x=0 y=-10
    spawn b x=1 y=-10
    spawn c team=2 x=15 y=6
    wait 2500ms
    expect nearestArea(a, "shrine").holder == 1
    expect nearestArea(c, "shrine").holder == 0 && nearestArea(c, "shrine").sway == -5
    wait 1500ms
    expect teamVar(1, "score") == 2 && teamVar(2, "score") == 0

  one enemy stops a shrine from being taken, and from scoring: |
    encounter capture
    spawn a x=0 y=-10
    spawn b x=1 y=-10
    spawn c x=15 y=6
    spawn d x=16 y=6
    spawn e team=2 x=14 y=6
    wait 2500ms
    spawn f team=2 x=-1 y=-10
    wait 1500ms
    expect nearestArea(c, "shrine").sway == 0
    expect nearestArea(a, "shrine").holder == 1 && teamVar(1, "score") == 0

  a shrine is kept when it is left, and turns neutral before it changes hands: |
    encounter capture
    buff @1 stun for=300s
    buff @2 stun for=300s
    buff @3 stun for=300s
    buff @4 stun for=300s
    buff @5 stun for=300s
    buff @6 stun for=300s
    buff @7 stun for=300s
    buff @8 stun for=300s
    spawn a x=0 y=-10
    wait 5s
    despawn a
    wait 5s
    expect nearestArea(spot("north"), "shrine").holder == 1
    spawn b team=2 x=0 y=-10
    wait 5s
    expect nearestArea(b, "shrine").holder == 0
    wait 5s
    expect nearestArea(b, "shrine").holder == 2

  one who is hidden takes no shrine: |
    encounter capture
    spawn a x=0 y=-10
    buff a stealth
    wait 2s
    expect nearestArea(a, "shrine").sway == 0

  a kill scores 2, and the fallen come back sheltered at their camp: |
    encounter capture
    buff @6 stun for=10s # or the cleric would raise it sooner
    kill @2 from=@1
    expect teamVar(1, "score") == 2
    wait 6900ms
    expect !@2.alive
    wait 100ms
    expect @2.alive && distance(@2, spot("east-camp")) < 1 && stacks(@2, "sheltered") == 1

  the last blow on the Golem gives its might to that team, and it wakes again: |
    encounter capture
    buff @1 stun for=300s
    buff @2 stun for=300s
    buff @3 stun for=300s
    buff @4 stun for=300s
    buff @5 stun for=300s
    buff @6 stun for=300s
    buff @7 stun for=300s
    buff @8 stun for=300s
    spawn a x=-3 y=12
    spawn thief team=2 x=3 y=12
    spawn friend team=2 x=25 y=0
    wait 35s
    expect count("golem") == 1 && a.hp == a.maxHp
    damage @12 2000 from=a
    kill @12 from=thief
    expect stacks(friend, "golems-might") == 1 && stacks(a, "golems-might") == 0 && teamVar(2, "score") == 15
    wait 29s
    expect count("golem") == 0
    wait 1s
    expect count("golem") == 1

  the first to 200 wins, and a tie plays on: |
    encounter capture
    var score 200 team=1
    var score 200 team=2
    wait 1s
    expect !ended
    kill @1 from=@2
    wait 1s
    expect ended && winner == 2

  at the time limit the higher score wins: |
    encounter capture
    buff @1 stun for=300s
    buff @2 stun for=300s
    buff @3 stun for=300s
    buff @4 stun for=300s
    buff @5 stun for=300s
    buff @6 stun for=300s
    buff @7 stun for=300s
    buff @8 stun for=300s
    var score 5 team=2
    wait 240s
    expect ended && winner == 2
