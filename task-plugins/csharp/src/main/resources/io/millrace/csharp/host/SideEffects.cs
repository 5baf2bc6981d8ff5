using System.Collections.Generic;

namespace Millrace.Host
{
    /// <summary>Tells Millrace of a script's mails and appends, so that a retry or resume does not repeat them.</summary>
    internal static class SideEffects
    {
        private const string Append = "appended to a file";
        internal const string Mail = "sent a mail";

        private static readonly HashSet<string> Reported = new HashSet<string>();

        /// <summary>Announces an action that is about to happen.</summary>
        internal static void Before(string action) { Report("before-effect", action); }

        /// <summary>Records an action that has happened, or may have.</summary>
        internal static void After(string action) { Report("after-effect", action); }

        internal static void BeginAppend()
        {
            Before(Append);
            After(Append);
        }

        private static void Report(string kind, string action)
        {
            // Only the first time matters, and a script may append for every row.
            lock (Reported)
            {
                if (Reported.Contains(kind + action)) return;
                Refusal.Call(new MessageWriter(kind).WriteText(action));
                Reported.Add(kind + action);
            }
        }
    }
}
