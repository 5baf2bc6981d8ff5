using System.IO;
using System.Net;
using System.Net.Mail;
using System.Net.Mime;
using System.Net.Sockets;
using System.Text;
using System.Xml;
using System.Xml.Linq;

// Classes of the framework under other names. A replacement extends one of these, since it hides the original's name.
namespace Millrace.Host
{
    public class OriginalFileStream : FileStream
    {
        protected OriginalFileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, FileOptions options)
            : base(WindowsPaths.ToLocal(path), mode, access, share, bufferSize, options)
        {
            if (mode == FileMode.Append) SideEffects.BeginAppend();
        }

        public new string Name { get { return WindowsPaths.ToScript(base.Name); } }
    }

    public class OriginalStreamReader : StreamReader
    {
        protected OriginalStreamReader(Stream stream, Encoding encoding, bool detectsEncoding, int bufferSize, bool leaveOpen)
            : base(stream, encoding, detectsEncoding, bufferSize, leaveOpen) { }
    }

    public class OriginalStreamWriter : StreamWriter
    {
        protected static readonly Encoding Utf8WithoutMark = new UTF8Encoding(false, true);

        protected OriginalStreamWriter(Stream stream, Encoding encoding, int bufferSize, bool leaveOpen)
            : base(stream, encoding, bufferSize, leaveOpen) { }
    }

    public class OriginalXmlDocument : XmlDocument
    {
        public override void Load(string filename) { base.Load(filename.Contains("://") ? filename : WindowsPaths.ToLocal(filename)); }

        public override void Save(string filename) { base.Save(WindowsPaths.ToLocal(filename)); }
    }

    public class OriginalXDocument : XDocument
    {
        protected OriginalXDocument(XDeclaration declaration, object[] content) : base(declaration, content) { }

        protected OriginalXDocument(object other) : base((XDocument)other) { }

        protected static object Read(string uri, LoadOptions options) { return Load(uri.Contains("://") ? uri : WindowsPaths.ToLocal(uri), options); }

        public new void Save(string fileName) { base.Save(WindowsPaths.ToLocal(fileName)); }

        public new void Save(string fileName, SaveOptions options) { base.Save(WindowsPaths.ToLocal(fileName), options); }
    }

    public class OriginalWebClient : WebClient
    {
        public new void DownloadFile(string address, string fileName) { base.DownloadFile(address, WindowsPaths.ToLocal(fileName)); }

        public new void DownloadFile(System.Uri address, string fileName) { base.DownloadFile(address, WindowsPaths.ToLocal(fileName)); }

        public new byte[] UploadFile(string address, string fileName) { return base.UploadFile(address, WindowsPaths.ToLocal(fileName)); }

        public new byte[] UploadFile(string address, string method, string fileName)
        {
            return base.UploadFile(address, method, WindowsPaths.ToLocal(fileName));
        }
    }

    public class OriginalSmtpClient : SmtpClient
    {
        protected OriginalSmtpClient() { }

        protected OriginalSmtpClient(string host) : base(host) { }

        protected OriginalSmtpClient(string host, int port) : base(host, port) { }

        public new void Send(string from, string recipients, string subject, string body) { Send(new MailMessage(from, recipients, subject, body)); }

        public new void Send(MailMessage message)
        {
            SideEffects.Before(SideEffects.Mail);
            try
            {
                base.Send(message);
            }
            catch (SmtpException e)
            {
                if (MayHaveArrived(e)) SideEffects.After(SideEffects.Mail);
                throw;
            }
            SideEffects.After(SideEffects.Mail);
        }

        /// <summary>A server that refuses some recipients still delivers to the others.</summary>
        private static bool MayHaveArrived(SmtpException e)
        {
            bool neverConnected = e.InnerException is SocketException || e.InnerException is WebException;
            return e is SmtpFailedRecipientException || !(neverConnected || (int)e.StatusCode >= 400);
        }
    }

    public class OriginalAttachment : Attachment
    {
        protected OriginalAttachment(string fileName, string mediaType) : base(WindowsPaths.ToLocal(fileName), mediaType) { }

        protected OriginalAttachment(string fileName, ContentType type) : base(WindowsPaths.ToLocal(fileName), type) { }

        protected OriginalAttachment(Stream content, string name, string mediaType) : base(content, name, mediaType) { }

        protected OriginalAttachment(Stream content, ContentType type) : base(content, type) { }
    }
}
