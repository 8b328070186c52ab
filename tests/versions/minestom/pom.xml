<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Only names the class path of Peer.java. The release comes from -Dminestom=... -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>minebrain</groupId>
  <artifactId>peer</artifactId>
  <version>1</version>
  <dependencyManagement>
    <dependencies>
      <!-- One release of the text library for both. -->
      <dependency>
        <groupId>net.kyori</groupId>
        <artifactId>adventure-api</artifactId>
        <version>5.2.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
  <dependencies>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>minestom</artifactId>
      <version>${minestom}</version>
    </dependency>
  </dependencies>
</project>
