package org.parley.web.internal.substitutes.org.msgpack.core.buffer;

import java.nio.ByteBuffer;

/** The bytes that MessagePack's packer and unpacker work on. The library's own class needs {@code Unsafe}. */
public final class WebMessageBuffer {
    private final ByteBuffer bytes;

    private WebMessageBuffer(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    public static WebMessageBuffer allocate(int size) {
        return wrap(new byte[size]);
    }

    public static WebMessageBuffer wrap(byte[] array) {
        return wrap(array, 0, array.length);
    }

    public static WebMessageBuffer wrap(byte[] array, int offset, int length) {
        return new WebMessageBuffer(ByteBuffer.wrap(array, offset, length).slice());
    }

    public WebMessageBuffer slice(int offset, int length) {
        return wrap(array(), arrayOffset() + offset, length);
    }

    public int size() {
        return bytes.capacity();
    }

    public byte[] array() {
        return bytes.array();
    }

    public int arrayOffset() {
        return bytes.arrayOffset();
    }

    public byte getByte(int index) {
        return bytes.get(index);
    }

    public short getShort(int index) {
        return bytes.getShort(index);
    }

    public int getInt(int index) {
        return bytes.getInt(index);
    }

    public long getLong(int index) {
        return bytes.getLong(index);
    }

    public void getBytes(int index, byte[] target, int offset, int length) {
        System.arraycopy(array(), arrayOffset() + index, target, offset, length);
    }

    public void putByte(int index, byte value) {
        bytes.put(index, value);
    }

    public void putShort(int index, short value) {
        bytes.putShort(index, value);
    }

    public void putInt(int index, int value) {
        bytes.putInt(index, value);
    }

    public void putLong(int index, long value) {
        bytes.putLong(index, value);
    }

    public void putBytes(int index, byte[] source, int offset, int length) {
        System.arraycopy(source, offset, array(), arrayOffset() + index, length);
    }

    public void putMessageBuffer(int index, WebMessageBuffer source, int offset, int length) {
        putBytes(index, source.array(), source.arrayOffset() + offset, length);
    }
}
