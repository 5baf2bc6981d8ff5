using System;
using System.Net;
using System.Windows.Forms;

public class ScriptMain : Microsoft.SqlServer.Dts.Tasks.ScriptTask.VSTARTScriptObjectModelBase
{
    public void Main()
    {
        MessageBox.Show("try");
        new WebClient().UploadString(new Uri(System.IO.Path.GetFullPath("posted.txt")), "order");
        throw new InvalidOperationException("broken");
    }
}
