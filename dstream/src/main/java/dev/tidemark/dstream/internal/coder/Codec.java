package dev.tidemark.dstream.internal.coder;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.UUIDSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import dev.tidemark.dstream.Tuple2;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.beam.sdk.util.common.ReflectHelpers;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** One thread's Kryo, set up to take ordinary classes without registration or JVM flags. */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
final class Codec extends Kryo {
  private static final ThreadLocal<Codec> KEYS = ThreadLocal.withInitial(() -> new Codec(true));
  private static final ThreadLocal<Codec> VALUES = ThreadLocal.withInitial(() -> new Codec(false));
  private static final Set<String> SERIALIZATION_HOOKS =
      Set.of("readObject", "readResolve", "writeReplace", "readExternal");

  private static final int FIRST_ID = 32;

  private final Output output = new Output(256, -1);
  private final Input input = new Input();
  private final boolean canonical;

  /** A canonical codec writes equal keys alike, whatever objects they share or lists they use. */
  private Codec(boolean canonical) {
    super(canonical ? null : new MutableObjects());
    this.canonical = canonical;
    setRegistrationRequired(false);
    setOptimizedGenerics(false);
    setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    addDefaultSerializer(UUID.class, UUIDSerializer.class);
    // A registered class is written as its number, and checkpoints hold these numbers.
    register(ArrayList.class, FIRST_ID);
    register(KV.class, new Pairs<KV<?, ?>>(KV::getKey, KV::getValue, KV::of), FIRST_ID + 1);
    register(
        Tuple2.class, new Pairs<Tuple2<?, ?>>(Tuple2::_1, Tuple2::_2, Tuple2::new), FIRST_ID + 2);
  }

  static Codec forKeys() {
    return KEYS.get();
  }

  static Codec forValues() {
    return VALUES.get();
  }

  byte[] encode(@Nullable Object value) {
    output.reset();
    try {
      writeClassAndObject(output, value);
    } catch (KryoException e) {
      String type = value == null ? "null" : value.getClass().getName();
      throw new IllegalArgumentException("cannot encode a " + type + ": " + e.getMessage(), e);
    }
    return output.toBytes();
  }

  Object decode(byte[] bytes) {
    input.setBuffer(bytes);
    return readClassAndObject(input);
  }

  @Override
  public ClassLoader getClassLoader() {
    return ReflectHelpers.findClassLoader();
  }

  @Override
  public Registration getRegistration(Class type) {
    return super.getRegistration(type == null ? type : standIn(type));
  }

  @Override
  public Registration writeClass(Output out, Class type) {
    return super.writeClass(out, type == null ? type : standIn(type));
  }

  /** Views and wrappers, such as {@code subList} returns, cannot be built again as themselves. */
  private Class<?> standIn(Class<?> type) {
    if (canonical && List.class.isAssignableFrom(type)) {
      return ArrayList.class;
    }
    if (Modifier.isPublic(type.getModifiers()) || !Fields.isJdk(type) || keepsItsClass(type)) {
      return type;
    }
    if (Set.class.isAssignableFrom(type)) {
      return LinkedHashSet.class;
    }
    if (Collection.class.isAssignableFrom(type)) {
      return ArrayList.class;
    }
    return Map.class.isAssignableFrom(type) ? LinkedHashMap.class : type;
  }

  @Override
  public Serializer getDefaultSerializer(Class type) {
    if (canonical && type == ArrayList.class) {
      return new ItemByItem();
    }
    boolean container = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    boolean foreign = !Fields.isJdk(type) || !Modifier.isPublic(type.getModifiers());
    return container && foreign && serializesItself(type)
        ? new JavaSerializer()
        : super.getDefaultSerializer(type);
  }

  @Override
  protected Serializer newDefaultSerializer(Class type) {
    // Java's serialization shows which parts are the same object, and a key must not.
    return serializesItself(type) && !(canonical && Fields.isOpen(type))
        ? new JavaSerializer()
        : super.newDefaultSerializer(type);
  }

  private static boolean keepsItsClass(Class<?> type) {
    return EnumSet.class.isAssignableFrom(type)
        || SortedSet.class.isAssignableFrom(type)
        || SortedMap.class.isAssignableFrom(type);
  }

  /** Whether a class has serialization code of its own, or fields that the JDK keeps closed. */
  private static boolean serializesItself(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && Fields.lineage(type)
            .anyMatch(
                c ->
                    (Fields.isJdk(c) && c != Number.class)
                        || Arrays.stream(c.getDeclaredMethods())
                            .anyMatch(method -> SERIALIZATION_HOOKS.contains(method.getName())));
  }

  /** Most rows are pairs, which this takes apart and builds without reflection. */
  private static final class Pairs<P> extends Serializer<P> {
    private final Function<P, ?> first;
    private final Function<P, ?> second;
    private final BiFunction<Object, Object, P> pair;

    Pairs(Function<P, ?> first, Function<P, ?> second, BiFunction<Object, Object, P> pair) {
      this.first = first;
      this.second = second;
      this.pair = pair;
    }

    @Override
    public void write(Kryo kryo, Output out, P value) {
      kryo.writeClassAndObject(out, first.apply(value));
      kryo.writeClassAndObject(out, second.apply(value));
    }

    @Override
    public P read(Kryo kryo, Input in, Class<? extends P> type) {
      return pair.apply(kryo.readClassAndObject(in), kryo.readClassAndObject(in));
    }
  }

  /** Kryo's own has a short form for items of one class, which equal lists need not share. */
  private static final class ItemByItem extends Serializer<List<Object>> {
    @Override
    public void write(Kryo kryo, Output out, List<Object> list) {
      out.writeVarInt(list.size(), true);
      list.forEach(item -> kryo.writeClassAndObject(out, item));
    }

    @Override
    public List<Object> read(Kryo kryo, Input in, Class<? extends List<Object>> type) {
      List<Object> list = new ArrayList<>();
      for (int left = in.readVarInt(true); left > 0; left--) {
        list.add(kryo.readClassAndObject(in));
      }
      return list;
    }
  }

  /** Keeps shared and circular references, but only where identity can make a difference. */
  private static final class MutableObjects extends MapReferenceResolver {
    @Override
    public boolean useReferences(Class type) {
      return type != Tuple2.class
          && type != KV.class
          && !type.isPrimitive()
          && !Fields.isScalar(type)
          && !type.isRecord();
    }
  }
}
