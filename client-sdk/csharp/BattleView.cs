using System;
using System.Collections.Generic;
using System.Linq;

namespace Fray
{
	/// <summary>
	/// What a game draws. Give it each state with <see cref="Read"/>, and call <see cref="Update"/> once a frame.
	/// It compares by id, so the full state after a reconnect is handled as any patch is.
	/// </summary>
	public sealed class BattleView
	{
		SortedDictionary<double, UnitView> units = new SortedDictionary<double, UnitView>();
		SortedDictionary<double, AreaView> areas = new SortedDictionary<double, AreaView>();
		SortedDictionary<double, BuffView> buffs = new SortedDictionary<double, BuffView>();
		SortedDictionary<double, UnitView> gone = new SortedDictionary<double, UnitView>();
		double serverTick;

		public BattleView(Catalog catalog)
		{
			if (catalog.protocol != Wire.ProtocolVersion)
				throw new NotSupportedException($"The server speaks protocol {catalog.protocol}, and these classes {Wire.ProtocolVersion}: run fray codegen again");
			Catalog = catalog;
			Clock = new BattleClock(catalog.tickRate);
		}

		public Catalog Catalog { get; }
		public BattleClock Clock { get; }
		public BattleState State { get; private set; }
		/// <summary>Every unit in sight, dead ones too, oldest first.</summary>
		public IReadOnlyCollection<UnitView> Units => units.Values;
		public IReadOnlyCollection<AreaView> Areas => areas.Values;

		/// <summary>A unit has come into sight, or gone out of it.</summary>
		public event Action<UnitView> UnitAdded, UnitRemoved;
		/// <summary>Raised beside those, for a unit that has entered or left the battle itself.</summary>
		public event Action<UnitView> Spawned, Despawned;
		/// <summary>The buff; "added", "refreshed", "restacked" or "removed"; and one of RemovalReasons, or "unseen", for the last.</summary>
		public event Action<BuffView, string, string> BuffChanged;
		/// <summary>A HitEvent, a CastEvent or a DeathEvent.</summary>
		public event Action<WireEvent> Combat;

		/// <summary>Null if it is out of sight. While a patch's events are raised, it also finds the units that the patch removed.</summary>
		public UnitView Unit(double id) => units.TryGetValue(id, out var unit) || gone.TryGetValue(id, out unit) ? unit : null;

		/// <summary>The unit of the connection with this session id; null for a spectator.</summary>
		public UnitView UnitOf(string sessionId)
		{
			for (int index = 0; State != null && index < State.seats.Count; index++)
				if (State.seats[index].session == sessionId) return Unit(State.seats[index].unit);
			return null;
		}

		/// <summary>Until a tick such as a skill's readyAt, as of the last <see cref="Update"/>. Never below 0.</summary>
		public double SecondsUntil(double tick) => Math.Max(0, tick - serverTick) / Catalog.tickRate;

		/// <summary>Takes what the room's OnStateChange gives. Every view is up to date before any event is raised.</summary>
		public void Read(BattleState state, bool isFirstState, double now)
		{
			State = state;
			if (isFirstState) Clock.StopAt(state.tick);
			if (state.phase == "running" && state.tick > 0 && !state.paused) Clock.PatchArrived(state.tick, now);
			else Clock.StopAt(state.tick);
			serverTick = Clock.ServerTick(now);

			var notices = new List<Action>();
			ReadUnits(notices);
			ReadAreas();
			var goneBuffs = ReadBuffs(notices);
			foreach (WireEvent happened in Reading.DecodeEvents(isFirstState ? "" : Reading.VisibleEvents(state)))
			{
				var removal = happened as BuffRemovedEvent;
				if (removal == null) notices.Add(() => Combat?.Invoke(happened));
				BuffView buff = removal == null ? null : goneBuffs.Find(candidate => candidate.Id == removal.id);
				if (goneBuffs.Remove(buff)) notices.Add(() => BuffChanged?.Invoke(buff, "removed", removal.reason));
			}
			foreach (BuffView buff in goneBuffs) notices.Add(() => BuffChanged?.Invoke(buff, "removed", "unseen"));
			foreach (UnitView unit in gone.Values)
			{
				if ((unit.State.flags & UnitFlags.Gone) != 0) notices.Add(() => Despawned?.Invoke(unit));
				notices.Add(() => UnitRemoved?.Invoke(unit));
			}
			foreach (Action notice in notices) notice();
			gone.Clear();
		}

		/// <summary>Moves every unit, area and countdown to where it should be drawn.</summary>
		public void Update(double now)
		{
			serverTick = Clock.ServerTick(now);
			double viewTick = Clock.ViewTick(now), arrivingTick = Clock.ArrivingTick(now);
			foreach (UnitView unit in units.Values) unit.Interpolate(viewTick);
			foreach (AreaView area in areas.Values) area.Extrapolate(arrivingTick, Catalog.tickRate);
		}

		void ReadUnits(List<Action> notices)
		{
			gone = units;
			units = new SortedDictionary<double, UnitView>();
			foreach (UnitState state in Reading.VisibleUnits(State))
			{
				UnitView unit = Unit(state.id) ?? new UnitView(state.id, Catalog);
				bool added = !gone.Remove(state.id);
				if (added) notices.Add(() => UnitAdded?.Invoke(unit));
				if (added && (state.flags & UnitFlags.New) != 0) notices.Add(() => Spawned?.Invoke(unit));
				units[state.id] = unit;
				unit.Read(state, State);
				unit.Buffs.Clear();
			}
		}

		void ReadAreas()
		{
			var before = areas;
			areas = new SortedDictionary<double, AreaView>();
			foreach (AreaState state in Reading.VisibleAreas(State))
			{
				areas[state.id] = before.TryGetValue(state.id, out var known) ? known : new AreaView(state.id);
				areas[state.id].Read(state, State);
			}
		}

		// Gives the buffs that have gone.
		List<BuffView> ReadBuffs(List<Action> notices)
		{
			var before = buffs;
			buffs = new SortedDictionary<double, BuffView>();
			foreach (BuffState state in Reading.VisibleBuffs(State))
			{
				if (!units.TryGetValue(state.owner, out var owner)) continue;
				// A battle that lost its last ticks in a crash gives their ids out again, perhaps to other things.
				bool known = before.TryGetValue(state.id, out var old) && old.Owner == owner && old.Info == Catalog.buffs.At(state.buff);
				BuffView buff = known ? old : new BuffView(state, owner, this);
				string change = known ? buff.Read(state) : "added";
				if (change != null) notices.Add(() => BuffChanged?.Invoke(buff, change, null));
				if (known) before.Remove(state.id);
				buffs[state.id] = buff;
			}
			foreach (BuffView buff in buffs.Values) buff.Owner.Buffs.Add(buff);
			return before.Values.ToList();
		}
	}
}
