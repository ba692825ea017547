package dev.tidemark.io.source;

/**
 * How far one file or connection has been read.
 *
 * @param offset of the next record, in decoded bytes
 * @param identity what tells that it is the same input as before: a socket's header line, or a
 *     followed file's key in its file system
 * @param size of a followed file when it was last read to its end
 * @param head a checksum of a followed file's first {@code headLength} bytes
 */
record Place(
    String name, long offset, long line, String identity, long size, int headLength, long head) {

  static Place of(String name, long offset, long line, String identity) {
    return new Place(name, offset, line, identity, 0, 0, 0);
  }
}
