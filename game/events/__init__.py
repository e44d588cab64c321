"""What arenas and clubs' planned matches share: a title, a time, a repeat and reminders."""
