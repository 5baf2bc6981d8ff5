/** Send Mail and the SMTP connection. */
@NullMarked
package io.millrace.mail;

import org.jspecify.annotations.NullMarked;
