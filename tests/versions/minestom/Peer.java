// A server on Minestom, whose packet definitions are its own. It has the commands that set the contract suite's
// scenes, and little more of the game than Minestom brings. Arguments: a port, a save, and X Y Z of the spawn.
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.regex.Pattern;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.resource.*;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.*;
import net.minestom.server.entity.*;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.item.*;
import net.minestom.server.event.player.*;
import net.minestom.server.instance.*;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.*;
import net.minestom.server.item.*;
import net.minestom.server.item.component.*;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.potion.PotionType;

public class Peer {
    static InstanceContainer world;
    static final Map<BlockVec, Inventory> chests = new HashMap<>();

    @SuppressWarnings("removal") // the save has the layout from before 26.1
    public static void main(String[] args) throws Exception {
        var server = MinecraftServer.init();
        world = MinecraftServer.getInstanceManager().createInstanceContainer(new AnvilLoader(Path.of(args[1])));
        var spawn = point(args, 2).asPos();
        var pack = ResourcePackInfo.resourcePackInfo(UUID.randomUUID(), URI.create("http://127.0.0.1:9/pack.zip"), "");
        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(world);
            event.getPlayer().setRespawnPoint(spawn);
            event.getPlayer().sendResourcePacks(ResourcePackRequest.resourcePackRequest().packs(pack).required(true));
        });
        events.addListener(PlayerCommandEvent.class, event -> {
            event.setCancelled(true);
            run(event.getPlayer(), event.getCommand().split(" "));
        });
        events.addListener(PlayerDeathEvent.class, event -> event.getPlayer().getInventory().clear());
        events.addListener(PlayerBlockInteractEvent.class, Peer::click);
        events.addListener(ItemDropEvent.class, event -> {
            var from = event.getPlayer().getPosition();
            var item = new ItemEntity(event.getItemStack());
            item.setPickupDelay(Duration.ofSeconds(2));
            item.setInstance(world, from.add(0, 1.3, 0));
            item.setVelocity(from.direction().mul(6));
        });
        events.addListener(PickupItemEvent.class, event -> {
            if (event.getEntity() instanceof Player player) player.getInventory().addItemStack(event.getItemStack());
        });
        events.addListener(EntityAttackEvent.class, event -> {
            if (event.getTarget() instanceof LivingEntity target) target.damage(Damage.fromEntity(event.getEntity(), 99));
        });
        server.start("127.0.0.1", Integer.parseInt(args[0]));
        System.out.println("ready");
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    static void click(PlayerBlockInteractEvent event) {
        var player = event.getPlayer();
        var at = event.getBlockPosition();
        if (player.isSneaking()) return;
        if (event.getBlock().compare(Block.CHEST)) {
            player.openInventory(chests.computeIfAbsent(at, _ -> new Inventory(InventoryType.CHEST_3_ROW, "Chest")));
        } else if (event.getBlock().compare(Block.CRAFTING_TABLE)) {
            player.openInventory(new Inventory(InventoryType.CRAFTING, "Crafting"));
        } else if (event.getBlock().compare(Block.RED_BED)) {
            player.enterBed(at);
        } else {
            return;
        }
        event.setBlockingItemUse(true);
    }

    static void run(Player player, String[] words) {
        switch (words[0]) {
            case "setblock" -> fill(point(words, 1), point(words, 1), words[4]);
            case "fill" -> fill(point(words, 1), point(words, 4), words[7]);
            case "give" -> give(player, words[2], Integer.parseInt(words[3]));
            case "clear" -> player.getInventory().clear();
            case "time" -> world.setTime(words[2].equals("day") ? 1000 : Long.parseLong(words[2]));
            case "summon" -> new LivingEntity(EntityType.fromKey(words[1])).setInstance(world, point(words, 2));
            case "knock" -> player.setVelocity(point(words, 1).mul(20));
            case "tp" -> {
                var named = MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(words[1]);
                (named == null ? player : named).teleport(point(words, 2).asPos());
            }
            case "kill" -> {
                if (words[1].equals("@s")) player.kill();
                else world.getEntities().stream().filter(entity -> !(entity instanceof Player)).toList().forEach(Entity::remove);
            }
            default -> {}
        }
    }

    static Vec point(String[] words, int first) {
        return new Vec(Double.parseDouble(words[first]), Double.parseDouble(words[first + 1]), Double.parseDouble(words[first + 2]));
    }

    static void fill(Vec a, Vec b, String state) {
        var block = Block.fromState(state);
        Vec low = a.min(b), high = a.max(b);
        for (int x = low.blockX(); x <= high.blockX(); x++)
            for (int y = low.blockY(); y <= high.blockY(); y++)
                for (int z = low.blockZ(); z <= high.blockZ(); z++) {
                    chests.remove(new BlockVec(x, y, z));
                    if (world.getBlock(x, y, z).stateId() != block.stateId()) world.setBlock(x, y, z, block);
                }
    }

    /** The item is written as for vanilla's command: potion[potion_contents={potion:healing}]. */
    static void give(Player player, String written, int count) {
        var item = ItemStack.of(Material.fromKey(written.split("\\[")[0]));
        var levels = EnchantmentList.EMPTY;
        for (var found : Pattern.compile("(\\w+):(\\d+)").matcher(written).results().toList()) {
            levels = levels.with(RegistryKey.unsafeOf(found.group(1)), Integer.parseInt(found.group(2)));
            item = item.with(written.contains("stored_") ? DataComponents.STORED_ENCHANTMENTS : DataComponents.ENCHANTMENTS, levels);
        }
        var potion = Pattern.compile("potion:(\\w+)").matcher(written);
        if (potion.find()) item = item.with(DataComponents.POTION_CONTENTS, new PotionContents(PotionType.fromKey(potion.group(1))));
        var name = Pattern.compile("\"(\\w+)\"").matcher(written);
        if (name.find()) item = item.withCustomName(Component.text(name.group(1)));
        for (int left = count; left > 0; left -= item.maxStackSize()) {
            player.getInventory().addItemStack(item.withAmount(Math.min(left, item.maxStackSize())));
        }
    }
}
