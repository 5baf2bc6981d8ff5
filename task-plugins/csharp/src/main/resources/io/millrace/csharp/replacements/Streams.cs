using System.IO;
using System.Net.Mime;
using System.Text;
using Millrace.Host;

// The classes that open a file by its path.
namespace System.IO
{
    public class FileStream : OriginalFileStream
    {
        public FileStream(string path, FileMode mode) : this(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite) { }

        public FileStream(
            string path, FileMode mode, FileAccess access, FileShare share = FileShare.Read, int bufferSize = 4096, FileOptions options = FileOptions.None)
            : base(path, mode, access, share, bufferSize, options) { }

        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, bool useAsync)
            : this(path, mode, access, share, bufferSize) { }
    }

    public class StreamReader : OriginalStreamReader
    {
        public StreamReader(string path, bool detectEncodingFromByteOrderMarks = true) : this(path, Encoding.UTF8, detectEncodingFromByteOrderMarks) { }

        public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks = true, int bufferSize = 4096)
            : this(File.OpenRead(path), encoding, detectEncodingFromByteOrderMarks, bufferSize) { }

        public StreamReader(Stream stream, bool detectEncodingFromByteOrderMarks = true) : this(stream, Encoding.UTF8, detectEncodingFromByteOrderMarks) { }

        public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks = true, int bufferSize = 1024, bool leaveOpen = false)
            : base(stream, encoding, detectEncodingFromByteOrderMarks, bufferSize, leaveOpen) { }
    }

    public class StreamWriter : OriginalStreamWriter
    {
        public StreamWriter(string path, bool append = false) : this(path, append, Utf8WithoutMark) { }

        public StreamWriter(string path, bool append, Encoding encoding, int bufferSize = 1024)
            : this(new FileStream(path, append ? FileMode.Append : FileMode.Create, FileAccess.Write), encoding, bufferSize) { }

        public StreamWriter(Stream stream) : this(stream, Utf8WithoutMark) { }

        public StreamWriter(Stream stream, Encoding encoding, int bufferSize = 1024, bool leaveOpen = false)
            : base(stream, encoding, bufferSize, leaveOpen) { }
    }
}

namespace System.IO.Compression
{
    public abstract class ZipFile : WindowsZipFile { }
}

namespace System.Xml
{
    public class XmlDocument : OriginalXmlDocument { }
}

namespace System.Xml.Linq
{
    public class XDocument : OriginalXDocument
    {
        public XDocument(params object[] content) : base(null, content) { }

        public XDocument(XDeclaration declaration, params object[] content) : base(declaration, content) { }

        public XDocument(XDocument other) : base(other) { }

        private XDocument(XContainer original, bool isCopy) : base(original) { }

        private static XDocument Copy(object original) { return new XDocument((XContainer)original, true); }

        public static new XDocument Parse(string text, LoadOptions options = LoadOptions.None) { return Copy(OriginalXDocument.Parse(text, options)); }

        public static new XDocument Load(string uri, LoadOptions options = LoadOptions.None) { return Copy(Read(uri, options)); }

        public static new XDocument Load(Stream stream, LoadOptions options = LoadOptions.None) { return Copy(OriginalXDocument.Load(stream, options)); }

        public static new XDocument Load(TextReader reader, LoadOptions options = LoadOptions.None) { return Copy(OriginalXDocument.Load(reader, options)); }

        public static new XDocument Load(XmlReader reader, LoadOptions options = LoadOptions.None) { return Copy(OriginalXDocument.Load(reader, options)); }
    }
}

namespace System.Net
{
    public class WebClient : OriginalWebClient { }
}

namespace System.Net.Mail
{
    public class SmtpClient : OriginalSmtpClient
    {
        public SmtpClient() { }

        public SmtpClient(string host) : base(host) { }

        public SmtpClient(string host, int port) : base(host, port) { }
    }

    public class Attachment : OriginalAttachment
    {
        public Attachment(string fileName, string mediaType = MediaTypeNames.Application.Octet) : base(fileName, mediaType) { }

        public Attachment(string fileName, ContentType contentType) : base(fileName, contentType) { }

        public Attachment(Stream contentStream, string name, string mediaType = MediaTypeNames.Application.Octet) : base(contentStream, name, mediaType) { }

        public Attachment(Stream contentStream, ContentType contentType) : base(contentStream, contentType) { }
    }
}
