<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tidemark</groupId>
    <artifactId>tidemark-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tidemark-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>Tidemark and its peers on the same jobs. Each engine has a class path of its own.</description>

  <modules>
    <module>workload</module>
    <module>harness</module>
    <module>beam</module>
    <module>tidemark</module>
    <module>jet</module>
    <module>flink</module>
    <module>beam-flink</module>
    <module>direct</module>
    <module>nexmark</module>
    <module>spark</module>
    <module>duckdb</module>
    <module>kafka</module>
    <module>libraries</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
