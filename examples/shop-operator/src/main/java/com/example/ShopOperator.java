package com.example;

import io.javaoperatorsdk.operator.Operator;

public class ShopOperator {
  public static void main(String[] args) throws InterruptedException {
    Operator operator = new Operator();
    operator.register(new ShopReconciler());
    operator.start();
    Thread.currentThread().join();
  }
}
