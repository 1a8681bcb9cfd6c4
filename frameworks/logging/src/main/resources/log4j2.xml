<Configuration>
  <Appenders>
    <File name="queued-file" fileName="logs/queued.log"><PatternLayout pattern="%m%n"/></File>
    <Async name="queued" bufferSize="8"><AppenderRef ref="queued-file"/></Async>
    <RandomAccessFile name="ring" fileName="logs/ring.log"><PatternLayout pattern="%m%n"/></RandomAccessFile>
  </Appenders>
  <Loggers>
    <Logger name="queued" level="info"><AppenderRef ref="queued"/></Logger>
    <AsyncLogger name="ring" level="info"><AppenderRef ref="ring"/></AsyncLogger>
    <Root level="off"/>
  </Loggers>
</Configuration>
