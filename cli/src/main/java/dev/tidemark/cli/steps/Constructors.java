package dev.tidemark.cli.steps;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/** Calls the constructor of a user's class with the arguments that a job file gives. */
final class Constructors {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);

  private Constructors() {}

  /** Arguments are a list in order, or a mapping by the names of the parameters. */
  static Object call(Class<?> type, Optional<Setting> arguments, Setting place) {
    Setting given = arguments.orElseGet(() -> Setting.list(place.place(), List.of()));
    int count = given.isMapping() ? given.entries().size() : given.items().size();
    Mistake last =
        given.mistake("no constructor of " + type.getName() + " takes " + count + " arguments");
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == count) {
        try {
          constructor.setAccessible(true);
          return constructor.newInstance(values(constructor.getParameters(), given).toArray());
        } catch (Mistake mismatch) {
          last = mismatch;
        } catch (InvocationTargetException e) {
          throw given.mistake("the constructor of " + type.getName() + " threw " + e.getCause());
        } catch (ReflectiveOperationException e) {
          throw place.mistake("cannot make a " + type.getName() + ": " + e);
        }
      }
    }
    throw last;
  }

  private static List<@Nullable Object> values(Parameter[] parameters, Setting given) {
    if (given.isMapping()) {
      if (!Arrays.stream(parameters).allMatch(Parameter::isNamePresent)) {
        throw given.mistake(
            "the class was compiled without -parameters, so list the arguments in order");
      }
      given.allow(Arrays.stream(parameters).map(Parameter::getName).toList());
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Parameter parameter : parameters) {
      Setting value =
          given.isMapping()
              ? requireNonNull(given.entries().get(parameter.getName()))
              : given.items().get(values.size());
      values.add(
          value.isNull() && !parameter.getType().isPrimitive() ? null : convert(value, parameter));
    }
    return values;
  }

  private static Object convert(Setting value, Parameter parameter) {
    Class<?> type = parameter.getType();
    if (type == String.class) {
      return value.text();
    }
    if (type == Schema.class) {
      return Types.parseSchema(value);
    }
    if (type == Duration.class) {
      return Windowing.duration(value);
    }
    if (type == java.time.Duration.class) {
      return java.time.Duration.ofMillis(Windowing.duration(value).getMillis());
    }
    try {
      return JSON.convertValue(
          value.plain(Setting::value), JSON.constructType(parameter.getParameterizedType()));
    } catch (IllegalArgumentException e) {
      throw value.mistake("this does not fit the parameter " + parameter);
    }
  }
}
