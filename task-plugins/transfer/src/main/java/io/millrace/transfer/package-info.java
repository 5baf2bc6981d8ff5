/** File Transfer, and the SFTP and FTP connections. */
@NullMarked
package io.millrace.transfer;

import org.jspecify.annotations.NullMarked;
