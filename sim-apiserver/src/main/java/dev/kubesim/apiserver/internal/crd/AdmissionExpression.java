package dev.kubesim.apiserver.internal.crd;

import dev.cel.bundle.Cel;
import dev.cel.common.types.SimpleType;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.access.Access;
import dev.kubesim.apiserver.internal.access.Authorizer;
import dev.kubesim.apiserver.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An expression of a webhook or of an admission policy. Failures are {@link IllegalArgumentException}s. */
public final class AdmissionExpression {
  private static final Cel CEL = environment();
  private static final Memo<String, AdmissionExpression> COMPILED = new Memo<>(1024, AdmissionExpression::new);

  private static final Pattern TYPED = Pattern.compile("\\b(request|variables|namespaceObject)\\b|\\(");

  private final String text;
  private final CelRule rule;

  /** A question about access that an expression is putting together. */
  private record Question(Authorizer authorizer, User user, Access access) {
    Question about(Access other) {
      return new Question(authorizer, user, other);
    }
  }

  private record Decision(Optional<String> reason) {}

  private AdmissionExpression(String text) {
    this.text = text;
    rule = new CelRule(CEL, text);
  }

  private static Cel environment() {
    CelFunctions functions = new CelFunctions(CelLibrary.builder());
    for (String name : List.of("object", "oldObject", "request", "params", "namespaceObject", "variables", "authorizer",
        "authorizer.requestResource")) {
      functions.builder().addVar(name, SimpleType.DYN);
    }
    List<Class<?>> withText = List.of(Question.class, String.class);
    for (String part : List.of("path", "group", "resource", "subresource", "namespace", "name", "fieldSelector",
        "labelSelector")) {
      functions.method(part, SimpleType.DYN, withText, a -> narrowed((Question) a[0], part, (String) a[1]));
    }
    functions.method("serviceAccount", SimpleType.DYN, List.of(Question.class, String.class, String.class),
        a -> new Question(((Question) a[0]).authorizer(), User.serviceAccount((String) a[1], (String) a[2]),
            ((Question) a[0]).access()));
    functions.method("check", SimpleType.DYN, withText, a -> {
      Question question = (Question) a[0];
      return new Decision(question.authorizer().reason(question.user(), question.access().withVerb((String) a[1])));
    });
    List<Class<?>> decision = List.of(Decision.class);
    functions.method("allowed", SimpleType.BOOL, decision, a -> ((Decision) a[0]).reason().isPresent());
    functions.method("reason", SimpleType.STRING, decision, a -> ((Decision) a[0]).reason().orElse(""));
    functions.method("errored", SimpleType.BOOL, decision, a -> false);
    functions.method("error", SimpleType.STRING, decision, a -> "");
    return functions.builder().build();
  }

  /** RBAC takes no notice of selectors. */
  private static Question narrowed(Question question, String part, String value) {
    Access was = question.access();
    BinaryOperator<String> pick = (name, otherwise) -> name.equals(part) ? value : otherwise;
    return question.about(new Access("", pick.apply("group", was.group()), pick.apply("resource", was.resource()),
        pick.apply("subresource", was.subresource()), pick.apply("namespace", was.namespace()),
        pick.apply("name", was.name()), pick.apply("path", was.path())));
  }

  public static AdmissionExpression compile(String text) {
    return COMPILED.get(text);
  }

  /** JSON as a variable's value. */
  public static Object value(@Nullable Json json) {
    return CelValues.of(json == null ? Json.Null.INSTANCE : json, null);
  }

  /** Adds the variables through which an expression asks what a user may do. */
  public static void addAuthorizer(Map<String, Object> variables, Authorizer authorizer, User user, Access requested) {
    Question question = new Question(authorizer, user, Access.ofPath("", ""));
    variables.put("authorizer", question);
    variables.put("authorizer.requestResource", question.about(requested));
  }

  /** Fails unless the expression is sure to give the CEL type of this name. */
  public void requireType(String name) {
    String given = rule.resultType().name();
    // The real server knows the types of some variables and of all calls, and as little as we do of the objects.
    boolean mayFit = given.equals("dyn") && TYPED.matcher(text).find();
    if (!given.equals(name) && !name.equals("dyn") && !mayFit) {
      throw new IllegalArgumentException("must evaluate to " + name + " but got " + given);
    }
  }

  public Object evaluate(Map<String, Object> variables) {
    return rule.evaluate(variables, new CelBudget());
  }
}
