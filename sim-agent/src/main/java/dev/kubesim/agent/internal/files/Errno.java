package dev.kubesim.agent.internal.files;

/** Why a file operation failed, as POSIX names and words it. */
enum Errno {
  EPERM("Operation not permitted"), ENOENT("No such file or directory"), EBADF("Bad file descriptor"),
  EACCES("Permission denied"), EBUSY("Device or resource busy"), EEXIST("File exists"),
  EXDEV("Invalid cross-device link"), ENOTDIR("Not a directory"), EISDIR("Is a directory"), EINVAL("Invalid argument"),
  ENOSPC("No space left on device"), EROFS("Read-only file system"), ENOTEMPTY("Directory not empty"),
  ELOOP("Too many levels of symbolic links"), XATTR_NOT_FOUND("No data available");

  private final String text;

  Errno(String text) {
    this.text = text;
  }

  String text() {
    return text;
  }

  FileError error() {
    return new FileError(this, text);
  }
}
