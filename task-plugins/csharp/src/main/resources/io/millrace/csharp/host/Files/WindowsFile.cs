using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Millrace.Host
{
    /// <summary>The members of System.IO.File that return no stream, on a script's paths.</summary>
    public abstract class WindowsFile
    {
        private static string Local(string path) { return WindowsPaths.ToLocal(path); }

        /// <summary>An append in a missing folder fails with nothing written, so it is no side effect.</summary>
        private static string ForAppend(string path)
        {
            string local = Local(path);
            if (Directory.Exists(Path.GetDirectoryName(Path.GetFullPath(local)))) SideEffects.BeginAppend();
            return local;
        }

        public static bool Exists(string path) { return File.Exists(Local(path)); }

        public static void Delete(string path) { File.Delete(Local(path)); }

        public static void Copy(string sourceFileName, string destFileName, bool overwrite = false)
        {
            File.Copy(Local(sourceFileName), Local(destFileName), overwrite);
        }

        public static void Move(string sourceFileName, string destFileName)
        {
            File.Move(Local(sourceFileName), WindowsPaths.ToLocalTarget(sourceFileName, destFileName));
        }

        public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName)
        {
            File.Replace(Local(sourceFileName), Local(destinationFileName), Local(destinationBackupFileName));
        }

        public static byte[] ReadAllBytes(string path) { return File.ReadAllBytes(Local(path)); }

        public static void WriteAllBytes(string path, byte[] bytes) { File.WriteAllBytes(Local(path), bytes); }

        public static FileAttributes GetAttributes(string path) { return File.GetAttributes(Local(path)); }

        public static void SetAttributes(string path, FileAttributes fileAttributes)
        {
            File.SetAttributes(Local(path), fileAttributes);
        }

        public static string ReadAllText(string path) { return File.ReadAllText(Local(path)); }

        public static string ReadAllText(string path, Encoding encoding) { return File.ReadAllText(Local(path), encoding); }

        public static string[] ReadAllLines(string path) { return File.ReadAllLines(Local(path)); }

        public static string[] ReadAllLines(string path, Encoding encoding) { return File.ReadAllLines(Local(path), encoding); }

        public static IEnumerable<string> ReadLines(string path) { return File.ReadLines(Local(path)); }

        public static IEnumerable<string> ReadLines(string path, Encoding encoding)
        {
            return File.ReadLines(Local(path), encoding);
        }

        public static void WriteAllText(string path, string contents) { File.WriteAllText(Local(path), contents); }

        public static void WriteAllText(string path, string contents, Encoding encoding)
        {
            File.WriteAllText(Local(path), contents, encoding);
        }

        public static void AppendAllText(string path, string contents) { File.AppendAllText(ForAppend(path), contents); }

        public static void AppendAllText(string path, string contents, Encoding encoding)
        {
            File.AppendAllText(ForAppend(path), contents, encoding);
        }

        public static void WriteAllLines(string path, IEnumerable<string> contents) { File.WriteAllLines(Local(path), contents); }

        public static void WriteAllLines(string path, IEnumerable<string> contents, Encoding encoding)
        {
            File.WriteAllLines(Local(path), contents, encoding);
        }

        public static void AppendAllLines(string path, IEnumerable<string> contents)
        {
            File.AppendAllLines(ForAppend(path), contents);
        }

        public static void AppendAllLines(string path, IEnumerable<string> contents, Encoding encoding)
        {
            File.AppendAllLines(ForAppend(path), contents, encoding);
        }

        public static DateTime GetCreationTime(string path) { return GetCreationTimeUtc(path).ToLocalTime(); }

        public static void SetCreationTime(string path, DateTime time) { CreationTimes.Set(Local(path), time); }

        public static DateTime GetCreationTimeUtc(string path) { return CreationTimes.GetUtc(Local(path)); }

        public static void SetCreationTimeUtc(string path, DateTime time) { SetCreationTime(path, time.ToLocalTime()); }

        public static DateTime GetLastAccessTime(string path) { return File.GetLastAccessTime(Local(path)); }

        public static void SetLastAccessTime(string path, DateTime time) { File.SetLastAccessTime(Local(path), time); }

        public static DateTime GetLastAccessTimeUtc(string path) { return File.GetLastAccessTimeUtc(Local(path)); }

        public static void SetLastAccessTimeUtc(string path, DateTime time) { File.SetLastAccessTimeUtc(Local(path), time); }

        public static DateTime GetLastWriteTime(string path) { return File.GetLastWriteTime(Local(path)); }

        public static void SetLastWriteTime(string path, DateTime time) { File.SetLastWriteTime(Local(path), time); }

        public static DateTime GetLastWriteTimeUtc(string path) { return File.GetLastWriteTimeUtc(Local(path)); }

        public static void SetLastWriteTimeUtc(string path, DateTime time) { File.SetLastWriteTimeUtc(Local(path), time); }
    }
}
