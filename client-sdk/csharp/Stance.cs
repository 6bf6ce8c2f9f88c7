using System;
using System.Collections.Generic;

namespace Fray
{
	/// <summary>How a unit stands at one tick, which may have a fraction.</summary>
	public struct Stance
	{
		/// <summary>Farther than this in one tick is a teleport, which is not drawn as a slide.</summary>
		public const double TeleportMetres = 3;

		public double tick;
		/// <summary>Metres. The ground is x, y; height is z.</summary>
		public double x, y, z;
		/// <summary>In 256ths of a turn, from +x towards +y.</summary>
		public double facing;
		/// <summary>An index into its graph's clips, and the ticks of it that have been played.</summary>
		public double clip, played;
	}

	public static partial class Reading
	{
		/// <summary>The stance at a tick on a path of stances in order. Before its start or past its end it stands still.</summary>
		public static Stance StanceAt(List<Stance> path, double tick)
		{
			int index = 0;
			while (index < path.Count && path[index].tick < tick) index++;
			if (index == 0) return path[0];
			if (index == path.Count) return path[index - 1];
			Stance from = path[index - 1], to = path[index];
			double ticks = to.tick - from.tick, dx = to.x - from.x, dy = to.y - from.y;
			if (Math.Sqrt(dx * dx + dy * dy) > Stance.TeleportMetres * ticks) return to;
			double share = (tick - from.tick) / ticks;
			double turn = (to.facing - from.facing + Wire.Headings * 1.5) % Wire.Headings - Wire.Headings / 2;
			// A tick's clip shows for the whole of that tick; in a hitstop it does not advance.
			bool frozen = from.clip == to.clip && from.played == to.played;
			return new Stance
			{
				tick = tick,
				x = from.x + dx * share,
				y = from.y + dy * share,
				z = from.z + (to.z - from.z) * share,
				facing = (from.facing + turn * share + Wire.Headings) % Wire.Headings,
				clip = to.clip,
				played = to.played + (frozen ? 1 : share) * 0.999,
			};
		}
	}
}
