<configuration>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>logs/logback.log</file>
    <encoder><pattern>%m%n</pattern></encoder>
  </appender>
  <appender name="queue" class="ch.qos.logback.classic.AsyncAppender">
    <queueSize>8</queueSize>
    <discardingThreshold>0</discardingThreshold>
    <appender-ref ref="file"/>
  </appender>
  <logger name="logback" level="info"><appender-ref ref="queue"/></logger>
  <root level="off"/>
</configuration>
