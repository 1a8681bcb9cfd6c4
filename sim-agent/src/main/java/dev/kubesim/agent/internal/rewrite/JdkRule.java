package dev.kubesim.agent.internal.rewrite;

import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.constant.ConstantDescs;
import java.util.function.Function;

/**
 * One change to a JDK class.
 *
 * @param method a prefix of the name and descriptor of the methods to change; empty for all of them; or
 *     {@link #USERS_OF} and the name of a field
 */
record JdkRule(String className, String method, Function<MethodModel, CodeTransform> change) {
  static final String USERS_OF = "users of ";

  boolean appliesTo(MethodModel candidate) {
    if (method.startsWith(USERS_OF)) {
      String field = method.substring(USERS_OF.length());
      return !candidate.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME) && candidate.code().stream()
          .flatMap(CodeModel::elementStream)
          .anyMatch(element -> element instanceof FieldInstruction access && access.name().equalsString(field));
    }
    return method.isEmpty()
        || (candidate.methodName().stringValue() + candidate.methodType().stringValue()).startsWith(method);
  }
}
