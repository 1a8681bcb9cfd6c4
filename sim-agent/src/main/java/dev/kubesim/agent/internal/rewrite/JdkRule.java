package dev.kubesim.agent.internal.rewrite;

import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.util.function.Function;

/**
 * One change to a JDK class.
 *
 * @param method a prefix of the name and descriptor of the methods to change; empty for all of them
 */
record JdkRule(String className, String method, Function<MethodModel, CodeTransform> change) {
  boolean appliesTo(MethodModel candidate) {
    return method.isEmpty()
        || (candidate.methodName().stringValue() + candidate.methodType().stringValue()).startsWith(method);
  }
}
