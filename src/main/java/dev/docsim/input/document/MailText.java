package dev.docsim.input.document;

import dev.docsim.input.file.ReadStatus;
import dev.docsim.markup.HtmlText;
import dev.docsim.markup.Markup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.james.mime4j.dom.Body;
import org.apache.james.mime4j.dom.Entity;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.Multipart;
import org.apache.james.mime4j.dom.SingleBody;
import org.apache.james.mime4j.dom.field.ContentTypeField;
import org.apache.james.mime4j.io.EOLConvertingInputStream;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.message.DefaultMessageWriter;
import org.apache.james.mime4j.stream.MimeConfig;
import org.jspecify.annotations.Nullable;

/** A mail's subject and its decoded body, without other headers. Of its attachments, only a hash is kept. */
final class MailText {
    private final @Nullable String encoding;
    private DecodingReport report = DecodingReport.NONE;
    private long attachmentHash;

    private MailText(@Nullable String encoding) {
        this.encoding = encoding;
    }

    /** The stated {@code encoding} applies to the parts that declare none. */
    static Document.ExtractedText read(byte[] file, @Nullable String encoding) throws IOException {
        DefaultMessageBuilder parser = new DefaultMessageBuilder();
        parser.setMimeEntityConfig(MimeConfig.copy(MimeConfig.PERMISSIVE)
                .setMalformedHeaderStartsBody(true)
                .build());
        MailText mail = new MailText(encoding);
        String text = mail.textOf(parser.parseMessage(new EOLConvertingInputStream(new ByteArrayInputStream(file))));
        return new Document.ExtractedText(ReadStatus.OK, text, "", mail.report, mail.attachmentHash);
    }

    private String textOf(Entity entity) throws IOException {
        String subject = entity instanceof Message mail && mail.getSubject() != null
                ? mail.getSubject() + Markup.SENTENCE_BREAK
                : "";
        return subject + bodyOf(entity);
    }

    private String bodyOf(Entity entity) throws IOException {
        boolean html = entity.getMimeType().equals("text/html");
        boolean readable =
                html || entity.getMimeType().equals("text/plain") || !(entity.getBody() instanceof SingleBody);
        if (!readable || "attachment".equalsIgnoreCase(entity.getDispositionType())) {
            addAttachment(entity.getBody());
            return "";
        }
        if (entity.getBody() instanceof Message forwarded) {
            return textOf(forwarded);
        }
        if (entity.getBody() instanceof Multipart parts) {
            return parts.getSubType().equalsIgnoreCase("alternative") ? readPreferredPart(parts) : readAllParts(parts);
        }
        String declared =
                entity.getHeader().getField("Content-Type") instanceof ContentTypeField type ? type.getCharset() : null;
        try (InputStream body = ((SingleBody) entity.getBody()).getInputStream()) {
            Document.ExtractedText part =
                    Decoding.read(body.readAllBytes(), declared == null ? encoding : null, declared);
            if (part.status() != ReadStatus.OK) {
                throw new IOException(part.reason());
            }
            report = report.plus(part.decoding());
            // Line ends depend on the transfer encoding.
            return html
                    ? HtmlText.ofPage(part.text())
                    : part.text().replace("\r\n", "\n").strip();
        }
    }

    private String readAllParts(Multipart parts) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Entity part : parts.getBodyParts()) {
            text.append(textOf(part)).append('\n');
        }
        return text.toString();
    }

    /** The last alternative that has text, since RFC 2046 orders them by rising preference. */
    private String readPreferredPart(Multipart alternatives) throws IOException {
        List<Entity> parts = alternatives.getBodyParts();
        String text = "";
        for (int i = parts.size() - 1; i >= 0 && text.isBlank(); i--) {
            text = textOf(parts.get(i));
        }
        return text + '\n';
    }

    /** Hashes the decoded content, so that neither the file name nor the transfer encoding counts. */
    private void addAttachment(Body body) throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        try (OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            new DefaultMessageWriter().writeBody(body, out);
        }
        attachmentHash += ByteBuffer.wrap(digest.digest()).getLong();
    }
}
