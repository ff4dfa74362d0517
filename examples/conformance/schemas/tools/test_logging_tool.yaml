description: Does its work without sending the client a log message.
auth: none
