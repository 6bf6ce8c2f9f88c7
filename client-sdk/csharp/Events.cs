using System;
using System.Collections.Generic;

namespace Fray
{
	public static partial class Reading
	{
		/// <summary>Unpacks what <see cref="VisibleEvents"/> gives. Throws a FormatException at text that is not events.</summary>
		public static List<WireEvent> DecodeEvents(string text) => new EventReader(text ?? "").ReadAll();
	}

	sealed partial class EventReader
	{
		const int FirstDigit = 48;
		const int Base = 32;

		readonly string text;
		int at;

		public EventReader(string text)
		{
			this.text = text;
		}

		public List<WireEvent> ReadAll()
		{
			var events = new List<WireEvent>();
			while (at < text.Length) events.Add(Read(Whole()));
			return events;
		}

		// Five bits to a character, lowest first; a sixth says that more follow.
		double Whole()
		{
			double value = 0;
			for (double scale = 1; at < text.Length; scale *= Base)
			{
				int digit = text[at++] - FirstDigit;
				value += digit % Base * scale;
				if (digit < Base) return value;
			}
			throw new FormatException("The events are cut off");
		}

		double Index() => Whole() - 1;

		string Reason()
		{
			double place = Whole();
			return place < RemovalReasons.All.Length ? RemovalReasons.All[(int)place] : RemovalReasons.Removed;
		}

		void Flags(HitEvent hit)
		{
			int flags = (int)Whole();
			hit.crit = (flags & HitFlags.Crit) != 0;
			hit.periodic = (flags & HitFlags.Periodic) != 0;
			hit.blocked = (flags & HitFlags.Blocked) != 0;
			hit.outcome = (flags & HitFlags.Dodged) != 0 ? "dodged" : (flags & HitFlags.Immune) != 0 ? "immune" : "landed";
		}
	}
}
