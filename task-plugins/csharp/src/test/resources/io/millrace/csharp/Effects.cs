using System;
using System.IO;
using System.Net.Mail;
using System.Windows.Forms;

public class ScriptMain : Microsoft.SqlServer.Dts.Tasks.ScriptTask.VSTARTScriptObjectModelBase
{
    static void Fail(Action work)
    {
        MessageBox.Show("try");
        work();
        throw new InvalidOperationException("broken");
    }

    public void Append() { Fail(() => File.AppendAllText("log.txt", "x")); }

    public void Stream() { Fail(() => { using (var writer = new StreamWriter("log.txt", true)) writer.Write("x"); }); }

    public void Replace() { Fail(() => File.WriteAllText("log.txt", "x")); }

    public void AppendNowhere() { Fail(() => File.AppendAllText("missing/log.txt", "x")); }

    static void Send(SmtpClient client) { Fail(() => client.Send("a@example.org", "b@example.org", "Hi", "Done")); }

    public void Mail()
    {
        Send(new SmtpClient { DeliveryMethod = SmtpDeliveryMethod.SpecifiedPickupDirectory, PickupDirectoryLocation = Path.GetFullPath("outbox") });
    }

    public void MailToNoServer() { Send(new SmtpClient("127.0.0.1", int.Parse(File.ReadAllText("port.txt")))); }
}
