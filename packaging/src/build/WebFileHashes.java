import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;

/** Lists the browser app's files in a jar, as {@code sha256sum} would. */
final class WebFileHashes {
    public static void main(String[] arguments) throws Exception {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
                Stream<Path> all = Files.walk(jar.getPath("org/parley/web/files"))) {
            for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                byte[] hash = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
                System.out.print(HexFormat.of().formatHex(hash) + "  " + file.subpath(4, file.getNameCount()) + "\n");
            }
        }
    }
}
