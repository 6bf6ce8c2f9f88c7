using System;
using System.Collections.Generic;
using System.Linq;

namespace Fray
{
	/// <summary>Turns local time into the server's ticks. Every <c>now</c> is in milliseconds, on any one steady clock.</summary>
	public sealed class BattleClock
	{
		const int PatchWindow = 90;
		const int PingWindow = 8;
		// Added to the margin, for the delays that the last few seconds did not show.
		const double SafetyMs = 12;
		const double MaxJitterMs = 200;
		// A clock that is off runs up to this much faster or slower until it is right; past SnapMs it jumps.
		const double Slew = 0.1;
		const double SnapMs = 400;
		// If this many patches in a row are all ShiftMs late, the server has let time go or the route has changed.
		const int ShiftPatches = 15;
		const double ShiftMs = 100;
		// How far time runs on when patches stop coming.
		const double CoastMs = 500;

		readonly double tickMs;
		// When each recent patch arrived, less its tick's time. The smallest is the one that the network held least.
		readonly List<double> arrivals = new List<double>();
		readonly List<double> pings = new List<double>();
		double tick, earliest, jitter, behind = double.NaN, followedAt;
		// The ticks between the last two patches, which is more than one where a pack asks for fewer.
		double gap = 1;
		bool stale = true;

		public BattleClock(double tickRate)
		{
			tickMs = 1000 / tickRate;
		}

		public void PatchArrived(double tick, double now)
		{
			if (arrivals.Count > 0 && tick > this.tick) gap = tick - this.tick;
			this.tick = tick;
			Remember(arrivals, PatchWindow, now - tick * tickMs);
			stale = true;
		}

		/// <summary>Holds every clock at one tick, for a battle that has not begun or is over.</summary>
		public void StopAt(double tick)
		{
			this.tick = tick;
			arrivals.Clear();
		}

		/// <summary>Without round trips, countdowns run behind the server's by the time that a patch takes to come.</summary>
		public void PingReturned(double milliseconds) => Remember(pings, PingWindow, milliseconds);

		/// <summary>The tick that the server is at, with a fraction.</summary>
		public double ServerTick(double now)
		{
			if (!Measure()) return tick;
			double trip = pings.Count > 0 ? pings.Min() : 0;
			return Math.Max(tick, (now + trip / 2 - earliest) / tickMs);
		}

		/// <summary>The tick of the newest patch, as if patches came evenly and continuously.</summary>
		public double ArrivingTick(double now) => Measure() ? TicksAt(now, -earliest - jitter / 2) : tick;

		/// <summary>The tick at which to draw units: far enough back that the patch after it has arrived.</summary>
		public double ViewTick(double now)
		{
			if (!Measure()) return tick;
			double target = -(gap * tickMs + jitter + SafetyMs) - earliest;
			double error = target - behind, most = Math.Max(0, now - followedAt) * Slew;
			followedAt = now;
			behind = Math.Abs(error) <= SnapMs ? behind + Math.Max(-most, Math.Min(most, error)) : target;
			return Math.Min(tick, TicksAt(now, behind));
		}

		double TicksAt(double now, double offset) => (Math.Min(now, tick * tickMs + earliest + CoastMs + (gap - 1) * tickMs) + offset) / tickMs;

		// Brings the estimates up to date; false while the battle stands still.
		bool Measure()
		{
			if (arrivals.Count == 0) return false;
			if (!stale) return true;
			stale = false;
			int older = Math.Max(0, arrivals.Count - ShiftPatches);
			if (arrivals.Skip(older).Min() - arrivals.Min() > ShiftMs) arrivals.RemoveRange(0, older);
			double[] sorted = arrivals.ToArray();
			Array.Sort(sorted);
			earliest = sorted[0];
			jitter = Math.Min(MaxJitterMs, sorted[(int)(sorted.Length * 0.95)] - earliest);
			return true;
		}

		static void Remember(List<double> window, int size, double sample)
		{
			window.Add(sample);
			if (window.Count > size) window.RemoveAt(0);
		}
	}
}
