package dev.tidemark.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseTest {
  @ParameterizedTest
  @CsvSource({
    "//h/d?password=s3cret, //h/d",
    "//h:5/d?user=u&Password=s3cret&ssl=true, //h:5/d?user=u&ssl=true",
    "//h:5/d?user=u@x&password=s3@cret, //h:5/d?user=u@x",
    "//h/d?sslpassword=s3cret, //h/d",
    "//u:s3cret@h:5/d, //h:5/d",
    "//u:s3@c/r?et@h/d?ssl=true, //h/d?ssl=true"
  })
  void showsNoPassword(String given, String shown) {
    assertThat(Database.of("jdbc:postgresql:" + given)).hasToString("jdbc:postgresql:" + shown);
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:mysql://h/d?password=s3cret, jdbc:sqlite:FILE",
    "jdbc:postgresql://h/d?password=%s3cret, %25",
    "jdbc:postgresql://h/d;password=s3cret, ?user=U&password=P",
    "jdbc:postgresql://h/d&password=s3cret, ?user=U&password=P",
    "jdbc:postgresql://h/d?user=u?Password=s3cret, ?user=U&password=P",
    "jdbc:postgresql://h/d?pwd=s3cret, ?user=U&password=P"
  })
  void explainsABadUrlWithoutQuotingIt(String url, String hint) {
    assertThatThrownBy(() -> Database.of(url))
        .hasMessageContaining(hint)
        .hasMessageNotContaining("s3")
        .hasNoCause();
  }
}
